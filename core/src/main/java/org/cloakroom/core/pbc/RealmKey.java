package org.cloakroom.core.pbc;

import java.util.List;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.p256.NativeProduct;
import org.cloakroom.core.p256.P256Point;
import org.cloakroom.core.p256.P256Scalar;

/** A realm's secret γ. Whoever has it can log in as any user. */
public final class RealmKey {
    public static final int ID_LENGTH = 16;

    private final P256Scalar secret;
    private final P256Point publicKey;

    /**
     * @param uid what the realm stores, with the key's id. It is no secret, and says nothing of the password
     * @param message for the device alone, once: whoever has it can log in with no password, and can test passwords against the device
     */
    public record Issued(Bytes uid, Bytes message) {}

    private RealmKey(P256Scalar secret) {
        MalformedException.unless(!secret.isZero(), "a realm's key is zero");
        this.secret = secret;
        publicKey = P256Point.GENERATOR.times(secret);
    }

    public static RealmKey generate(Randomness randomness) {
        return new RealmKey(P256Scalar.random(randomness));
    }

    /** Takes a multiplication, so keep the result. */
    public static RealmKey decode(Bytes encoded) {
        return new RealmKey(Decoder.whole(encoded, P256Scalar::read));
    }

    public static Bytes idOf(P256Point publicKey) {
        return Bytes.digest("cloakroom/v1/pbc/key", publicKey.encode()).slice(0, ID_LENGTH);
    }

    public Bytes encode() {
        return Encoder.versioned().fixed(secret.encode()).finish();
    }

    public P256Point publicKey() {
        return publicKey;
    }

    public Bytes id() {
        return idOf(publicKey);
    }

    /** Always under a new uid: two wrappings of one credential would let a thief test passwords. */
    public Issued issue(Randomness randomness) {
        P256Scalar uid = P256Scalar.random(randomness);
        P256Point credential = P256Point.GENERATOR.times(secret.plus(uid).inverse(randomness));
        Bytes message = Encoder.versioned()
                .fixed(publicKey.encode())
                .fixed(uid.encode())
                .fixed(credential.encode())
                .fixed(Statements.issuance(publicKey, uid, credential).prove(List.of(secret), randomness))
                .finish();
        return new Issued(uid.encode(), message);
    }

    /**
     * Empty unless the token was made for this request, from this key's credential for its uid and the right password.
     * The caller must also check that the uid is live for the user, and must accept no request twice.
     */
    public Optional<Token.Verified> verify(Token token, Bytes request) {
        P256Scalar exponent = secret.plus(token.uid);
        if (exponent.isZero()) {
            return Optional.empty();
        }
        P256Point key = NativeProduct.evenOf(token.blinded, exponent);
        return Statements.token(token.uid, token.blinded, key, request).verify(token.proof)
                ? Optional.of(new Token.Verified(token, key))
                : Optional.empty();
    }

    /** SPK′ over the whole of an assertion, for a confirmation that came from a token which this key has verified. */
    public Bytes sign(Confirmation confirmation, Bytes assertion, Randomness randomness) {
        Bytes proof = Statements.assertion(publicKey, confirmation, assertion).prove(List.of(secret), randomness);
        return Encoder.versioned().fixed(proof).finish();
    }

    @Override
    public String toString() {
        return "RealmKey[redacted]";
    }
}
