package org.cloakroom.core.receipt;

import java.time.Duration;
import java.time.Instant;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.escrow.EscrowDemand;
import org.cloakroom.core.escrow.EscrowedTag;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.BitVector;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;
import org.cloakroom.core.proof.Statement;
import org.cloakroom.core.proof.Witness;

/** The log's signature for one sign-on, with the opening of its commitment to the record's key. */
public record Receipt(Scalar key, Scalar keyBlinding, G1 tagCommitment, Instant time, Proof signature) {
    public static final Witness TAG_BLINDING = new Witness("tag blinding");

    /** The longest epoch of a subscription, and some skew. Any older, and a thief could stock up on receipts for a gate. */
    public static final Duration LIFETIME = Duration.ofMinutes(65);

    /** Evidence is verified as of its demand, which can be that much earlier than the answer. */
    private static final Duration LEAD = EscrowDemand.LIFETIME.plusHours(1);

    public static Receipt read(Decoder in) {
        return new Receipt(Scalar.read(in), Scalar.read(in), G1.read(in), in.time(), Schnorr.read(in));
    }

    public void writeTo(Encoder out) {
        out.fixed(key.encode()).fixed(keyBlinding.encode()).fixed(tagCommitment.encode());
        signature.writeTo(out.u64(time.getEpochSecond()));
    }

    /** Whether the log holds a recent record that opens to this origin and nonce. Whose it is, {@link #addTo} proves. */
    public boolean attests(Bytes realm, Bytes terms, G1 logKey, String origin, Bytes nonce, Instant now) {
        G1 recordKey = G1.GENERATOR.times(key);
        G1 keyCommitment = recordKey.plus(BitVector.BLINDING_BASE.times(keyBlinding));
        return now.isBefore(time.plus(LIFETIME))
                && time.isBefore(now.plus(LEAD))
                && new Attested(
                                realm,
                                terms,
                                keyCommitment,
                                tagCommitment,
                                SealedSite.of(recordKey, origin, nonce),
                                time)
                        .isSigned(logKey, signature);
    }

    /** @param holder the same witness as in the credential's relation */
    public void addTo(Statement.Builder statement, Witness holder) {
        statement.require(tagCommitment, holder.times(EscrowedTag.TAG_BASE), TAG_BLINDING.times(G1.GENERATOR));
    }

    @Override
    public String toString() {
        return "Receipt[redacted]";
    }
}
