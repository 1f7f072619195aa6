package org.cloakroom.core.passkeys;

import java.math.BigInteger;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPrivateKeySpec;
import java.security.spec.ECPublicKeySpec;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.p256.P256Scalar;

/** What the log needs of the curve itself, which the JDK does. A public key is 65 bytes of uncompressed SEC 1. */
final class P256Keys {
    private static final ECGenParameterSpec NAME = new ECGenParameterSpec("secp256r1");
    private static final int UNCOMPRESSED = 4;

    record Pair(P256Scalar secret, Bytes publicKey) {}

    private P256Keys() {}

    static Pair generate(Randomness randomness) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(NAME, new Source(randomness));
            KeyPair pair = generator.generateKeyPair();
            ECPoint point = ((ECPublicKey) pair.getPublic()).getW();
            return new Pair(
                    P256Scalar.decode(fixedWidth(((ECPrivateKey) pair.getPrivate()).getS())),
                    new Encoder()
                            .u8(UNCOMPRESSED)
                            .fixed(fixedWidth(point.getAffineX()))
                            .fixed(fixedWidth(point.getAffineY()))
                            .finish());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no P-256", e);
        }
    }

    /** The JDK derives no public key from a secret. But a fresh signature holds under no other key that was named before it. */
    static boolean arePair(P256Scalar secret, Bytes publicKey) {
        byte[] point = publicKey.toArray();
        if (secret.isZero() || point.length != 1 + 2 * P256Scalar.LENGTH || point[0] != UNCOMPRESSED) {
            return false;
        }
        ECPoint claimed = new ECPoint(
                new BigInteger(1, point, 1, P256Scalar.LENGTH),
                new BigInteger(1, point, 1 + P256Scalar.LENGTH, P256Scalar.LENGTH));
        try {
            AlgorithmParameters parameters = AlgorithmParameters.getInstance("EC");
            parameters.init(NAME);
            ECParameterSpec curve = parameters.getParameterSpec(ECParameterSpec.class);
            KeyFactory keys = KeyFactory.getInstance("EC");
            Signature ecdsa = Signature.getInstance("SHA256withECDSA");
            ecdsa.initSign(keys.generatePrivate(
                    new ECPrivateKeySpec(new BigInteger(1, secret.encode().toArray()), curve)));
            byte[] signature = ecdsa.sign();
            ecdsa.initVerify(keys.generatePublic(new ECPublicKeySpec(claimed, curve)));
            return ecdsa.verify(signature);
        } catch (GeneralSecurityException noKey) {
            return false;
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
