package org.cloakroom.core.passkeys;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECPoint;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.Randomness;

/** The log's share {@code x} of all the passkeys of one account. */
public final class PasskeyShare {
    private static final int UNCOMPRESSED = 4;

    private final P256Scalar x;

    /** @param publicKey {@code g^x} as 65 bytes of uncompressed SEC 1; the account keeps it when the share shifts */
    public record Generated(PasskeyShare share, Bytes publicKey) {}

    private PasskeyShare(P256Scalar x) {
        this.x = x;
    }

    public static Generated generate(Randomness randomness) {
        KeyPair pair = keyPair(randomness);
        ECPoint point = ((ECPublicKey) pair.getPublic()).getW();
        return new Generated(
                new PasskeyShare(P256Scalar.decode(fixedWidth(((ECPrivateKey) pair.getPrivate()).getS()))),
                new Encoder()
                        .u8(UNCOMPRESSED)
                        .fixed(fixedWidth(point.getAffineX()))
                        .fixed(fixedWidth(point.getAffineY()))
                        .finish());
    }

    public static PasskeyShare decode(Bytes encoded) {
        return new PasskeyShare(Decoder.whole(encoded, P256Scalar::read));
    }

    public Bytes encode() {
        return Encoder.versioned().fixed(x.encode()).finish();
    }

    /** {@code x − δ}. A client that does not add {@code δ} to its own shares can sign no more. */
    public PasskeyShare shifted(Bytes delta) {
        return new PasskeyShare(x.minus(P256Scalar.decode(delta)));
    }

    /** Call this only once the presignature is durably spent and the record durably stored. */
    public Bytes answer(PasskeyLogin.Proven login) {
        return login.answer(x);
    }

    @Override
    public String toString() {
        return "PasskeyShare[redacted]";
    }

    private static KeyPair keyPair(Randomness randomness) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"), new Source(randomness));
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no P-256", e);
        }
    }

    private static Bytes fixedWidth(BigInteger value) {
        return Bytes.of(value.setBit(8 * P256Scalar.LENGTH).toByteArray()).slice(1, 1 + P256Scalar.LENGTH);
    }

    /** The JDK takes randomness in no other form. */
    private static final class Source extends SecureRandom {
        private static final long serialVersionUID = 1;

        private final transient Randomness randomness;

        Source(Randomness randomness) {
            this.randomness = randomness;
        }

        @Override
        public void nextBytes(byte[] bytes) {
            System.arraycopy(randomness.bytes(bytes.length).toArray(), 0, bytes, 0, bytes.length);
        }
    }
}
