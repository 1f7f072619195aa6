package org.cloakroom.core.audit;

import java.util.List;
import java.util.Optional;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.proof.BitVector;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.proof.Witness;
import org.cloakroom.core.receipt.Receipt;
import org.cloakroom.core.receipt.SealedSite;

/** One sign-on's record, with the commitments that its receipt will be about. {@code first} and {@code second} are for the user. */
public record Deposit(
        G1 keyCommitment, G1 tagCommitment, G1 first, G1 second, SealedSite site, Optional<ForAuditors> forAuditors) {
    public static final int PURPOSE = 1;
    public static final Witness KEY = new Witness("record key");
    public static final Witness KEY_BLINDING = new Witness("record key blinding");
    public static final Witness USER_RANDOMNESS = new Witness("archive randomness");
    public static final Witness AUDITORS_RANDOMNESS = new Witness("auditors' randomness");

    static Deposit read(Decoder in, Visitor visitor, boolean hasAuditors) {
        return new Deposit(
                G1.read(in),
                G1.read(in),
                G1.read(in),
                G1.read(in),
                SealedSite.read(in),
                hasAuditors ? Optional.of(ForAuditors.readAt(visitor.at(), in)) : Optional.empty());
    }

    public Encoder writeTo(Encoder out) {
        out.u8(PURPOSE);
        List.of(keyCommitment, tagCommitment, first, second).forEach(point -> out.fixed(point.encode()));
        out.fixed(site.bytes());
        forAuditors.ifPresent(ciphertext -> ciphertext.writeUntimed(out));
        return out;
    }

    /** The ciphertexts hold the key that the site will be shown, and the receipt is good for this visitor alone. */
    public void addTo(Statement.Builder statement, Visitor visitor, G1 archiveBase, Optional<G1> auditorsKey) {
        statement
                .require(keyCommitment, KEY.times(G1.GENERATOR), KEY_BLINDING.times(BitVector.BLINDING_BASE))
                .require(tagCommitment.minus(visitor.tag()), Receipt.TAG_BLINDING.times(G1.GENERATOR))
                .require(first, USER_RANDOMNESS.times(archiveBase))
                .require(second, KEY.times(G1.GENERATOR), USER_RANDOMNESS.times(visitor.archiveKey()));
        forAuditors.ifPresent(ciphertext -> statement
                .require(ciphertext.first(), AUDITORS_RANDOMNESS.times(G1.GENERATOR))
                .require(
                        ciphertext.second(),
                        KEY.times(G1.GENERATOR),
                        AUDITORS_RANDOMNESS.times(auditorsKey.orElseThrow())));
    }
}
