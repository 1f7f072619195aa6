package org.cloakroom.core.committee;

import java.util.List;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.Fingerprint;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;

/**
 * A member's message. The signature is checked before the body is read, so that whatever is wrong inside is the sender's doing.
 *
 * @param subject the id of the charter, the case or the request that it is for
 * @param sender a position among the dealers or the members
 */
public record Signed(Armor.Kind kind, Bytes subject, int sender, Bytes body, Proof signature) {
    private static final String LABEL = "cloakroom/v1/signed";

    /** Enough of a message to show others that it was signed. */
    record Receipt(Bytes bodyHash, Proof signature) {
        static Receipt read(Decoder in) {
            return new Receipt(in.fixed(Committee.ID_LENGTH), Schnorr.read(in));
        }

        void writeTo(Encoder out) {
            signature.writeTo(out.fixed(bodyHash));
        }

        boolean holds(Armor.Kind kind, Bytes subject, int sender, Member member) {
            return Schnorr.verify(LABEL, member.signingKey(), signature, message(kind, subject, sender, bodyHash));
        }
    }

    public static Signed sign(
            Armor.Kind kind, Bytes subject, int sender, Bytes body, Scalar key, Randomness randomness) {
        return new Signed(
                kind,
                subject,
                sender,
                body,
                Schnorr.sign(LABEL, key, randomness, message(kind, subject, sender, body.sha256())));
    }

    public static Signed decode(Armor.Kind kind, Bytes encoded) {
        return Decoder.whole(
                encoded,
                in -> new Signed(kind, in.fixed(Committee.ID_LENGTH), in.u8(), in.fixed(in.count()), Schnorr.read(in)));
    }

    public Bytes encode() {
        return signature
                .writeTo(Encoder.versioned()
                        .fixed(subject)
                        .u8(sender)
                        .u32(body.length())
                        .fixed(body))
                .finish();
    }

    public Armor armored() {
        return new Armor(kind, encode());
    }

    /** @throws MalformedException unless it is about that subject, and one of the candidates signed it */
    public Member author(Bytes expectedSubject, List<Member> candidates) {
        MalformedException.unless(
                subject.equals(expectedSubject),
                "this %s is for another %s, %s"
                        .formatted(
                                kind.noun(),
                                kind == Armor.Kind.DECISION ? "case" : "charter",
                                Fingerprint.of(subject)));
        MalformedException.unless(
                sender < candidates.size(), "this " + kind.noun() + " is from nobody who may send one");
        Member member = candidates.get(sender);
        MalformedException.unless(
                receipt().holds(kind, subject, sender, member),
                "this %s claims to be from %s, who did not sign it".formatted(kind.noun(), member.name()));
        return member;
    }

    Receipt receipt() {
        return new Receipt(body.sha256(), signature);
    }

    private static Bytes[] message(Armor.Kind kind, Bytes subject, int sender, Bytes bodyHash) {
        return new Bytes[] {Bytes.utf8(kind.name()), subject, Bytes.u32(sender), bodyHash};
    }
}
