package org.cloakroom.core.audit;

import java.time.Instant;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.proof.Proof;
import org.cloakroom.core.proof.Schnorr;

/**
 * (g^e, M · Y^e): a record's key, encrypted to the auditors' committee. Only whoever drew e can sign the label, so nobody
 * can have the record opened under an approval for another user or another day, or with another log's acknowledgement.
 */
public record ForAuditors(Instant at, G1 first, G1 second, Proof label) {
    public static final int LENGTH = Long.BYTES + 2 * G1.LENGTH + 2 * Scalar.LENGTH;

    private static final String LABEL = "cloakroom/v1/audit/label";

    public static ForAuditors labelled(
            RealmId realm, Bytes logKey, Owner owner, Instant at, Scalar e, G1 second, Randomness randomness) {
        G1 first = G1.GENERATOR.times(e);
        return new ForAuditors(
                at,
                first,
                second,
                Schnorr.sign(LABEL, e, first, randomness, message(realm, logKey, owner, at, second)));
    }

    public static ForAuditors read(Decoder in) {
        return readAt(in.time(), in);
    }

    /** For a message that has given the time already. */
    public static ForAuditors readAt(Instant at, Decoder in) {
        return new ForAuditors(at, G1.read(in), G1.read(in), Schnorr.read(in));
    }

    public Bytes encode() {
        return writeUntimed(new Encoder().u64(at.getEpochSecond())).finish();
    }

    public Encoder writeUntimed(Encoder out) {
        return label.writeTo(out.fixed(first.encode()).fixed(second.encode()));
    }

    public boolean belongsTo(RealmId realm, Bytes logKey, Owner owner) {
        return Schnorr.verify(LABEL, first, label, message(realm, logKey, owner, at, second));
    }

    private static Bytes[] message(RealmId realm, Bytes logKey, Owner owner, Instant at, G1 second) {
        return new Bytes[] {realm.bytes(), logKey, owner.bytes(), Bytes.u64(at.getEpochSecond()), second.encode()};
    }
}
