package org.cloakroom.core.testing;

import java.text.Normalizer;
import java.util.List;
import org.bouncycastle.crypto.hash2curve.HashToCurveProfile;
import org.bouncycastle.crypto.hash2curve.HashToEllipticCurve;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.p256.P256Point;
import org.cloakroom.core.p256.P256Scalar;
import org.cloakroom.core.p256.P256Statement;
import org.cloakroom.core.pbc.Confirmation;
import org.cloakroom.core.pbc.Statements;

/** A device's side of docs/protocol/password-credentials.md: all that it stores, and so all that its thief has. */
public record TestPbcDevice(P256Scalar uid, P256Point wrapped) {
    private static final HashToEllipticCurve HASH = HashToEllipticCurve.getInstance(
            HashToCurveProfile.P256_XMD_SHA_256, "CLOAKROOM-V1-PBC-PASSWORD_P256_XMD:SHA-256_SSWU_RO_");

    /** One login's blinded credential and its secret {@code a}. */
    public record Login(P256Scalar uid, P256Point blinded, P256Scalar a) {
        public P256Point key() {
            return P256Point.GENERATOR.times(a);
        }

        public Bytes token(Bytes request, Randomness randomness) {
            return encode(
                    uid,
                    blinded.encode(),
                    Statements.token(uid, blinded, key(), request).prove(List.of(a), randomness));
        }

        public Bytes possession(boolean isPrivate, String audience, String challenge, Randomness randomness) {
            P256Statement statement =
                    Statements.possession(Confirmation.of(uid, blinded, key(), isPrivate), audience, challenge);
            return Encoder.versioned()
                    .fixed(statement.prove(isPrivate ? List.of(uid, a) : List.of(a), randomness))
                    .finish();
        }
    }

    public static TestPbcDevice enrol(Bytes issued, String password) {
        return Decoder.whole(issued, in -> {
            P256Point realmKey = P256Point.read(in);
            P256Scalar uid = P256Scalar.read(in);
            P256Point credential = P256Point.read(in);
            MalformedException.unless(
                    Statements.issuance(realmKey, uid, credential).verify(in.rest()), "a wrong credential");
            return new TestPbcDevice(uid, credential.plus(hashOf(uid, password)));
        });
    }

    /** A token from any parts. */
    public static Bytes encode(P256Scalar uid, Bytes blinded, Bytes proof) {
        return Encoder.versioned()
                .fixed(uid.encode())
                .fixed(blinded)
                .fixed(proof)
                .finish();
    }

    public P256Point unwrap(String password) {
        return wrapped.plus(hashOf(uid, password).negate());
    }

    public Login logIn(String password, Randomness randomness) {
        P256Scalar a = P256Scalar.random(randomness);
        if (P256Point.GENERATOR.times(a).encode().toArray()[0] != 2) {
            a = a.minus(a).minus(a);
        }
        return new Login(uid, unwrap(password).times(a), a);
    }

    private static P256Point hashOf(P256Scalar uid, String password) {
        Bytes message =
                Bytes.frame(List.of(uid.encode(), Bytes.utf8(Normalizer.normalize(password, Normalizer.Form.NFKC))));
        return P256Point.decode(Bytes.of(HASH.hashToCurve(message.toArray()).getEncoded(true)));
    }
}
