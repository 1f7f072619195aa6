package org.cloakroom.core.testing;

import java.math.BigInteger;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.ECFieldFp;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPrivateKeySpec;
import java.security.spec.ECPublicKeySpec;
import javax.crypto.KeyAgreement;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.Randomness;

/** P-256 for test clients, on the JDK alone. Points are 65 bytes of uncompressed SEC 1. */
public final class TestP256 {
    private static final ECParameterSpec CURVE = curve();
    private static final BigInteger P = ((ECFieldFp) CURVE.getCurve().getField()).getP();
    public static final BigInteger N = CURVE.getOrder();

    private TestP256() {}

    public static BigInteger scalar(Bytes bigEndian) {
        return new BigInteger(1, bigEndian.toArray()).mod(N);
    }

    public static BigInteger random(Randomness randomness) {
        return scalar(randomness.bytes(64));
    }

    /** Reduces each, and writes it as 32 bytes. */
    public static Bytes encode(BigInteger... scalars) {
        Encoder out = new Encoder();
        for (BigInteger scalar : scalars) {
            out.fixed(fixedWidth(scalar.mod(N)));
        }
        return out.finish();
    }

    /** {@code g^k}. */
    public static Bytes publicKey(BigInteger k) {
        ECPoint result = CURVE.getGenerator();
        for (int bit = k.bitLength() - 2; bit >= 0; bit--) {
            result = add(result, result);
            if (k.testBit(bit)) {
                result = add(result, CURVE.getGenerator());
            }
        }
        return bytes(result);
    }

    public static Bytes product(Bytes first, Bytes second) {
        return bytes(add(point(first), point(second)));
    }

    /** {@code f(g^r)}, by the JDK's key agreement, which is several times faster than {@link #publicKey}. */
    public static BigInteger conversion(BigInteger r) {
        try {
            KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
            agreement.init(KeyFactory.getInstance("EC").generatePrivate(new ECPrivateKeySpec(r, CURVE)));
            agreement.doPhase(key(CURVE.getGenerator()), true);
            return scalar(Bytes.of(agreement.generateSecret()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** In DER, with the lower of the two values of {@code s}. */
    public static Bytes signature(BigInteger r, BigInteger s) {
        Bytes first = Bytes.of(r.toByteArray());
        Bytes second = Bytes.of(s.mod(N).min(s.negate().mod(N)).toByteArray());
        return new Encoder()
                .u8(0x30)
                .u8(4 + first.length() + second.length())
                .u8(2)
                .u8(first.length())
                .fixed(first)
                .u8(2)
                .u8(second.length())
                .fixed(second)
                .finish();
    }

    /** What a site does. */
    public static boolean verifies(Bytes publicKey, Bytes message, Bytes signature) {
        try {
            Signature ecdsa = Signature.getInstance("SHA256withECDSA");
            ecdsa.initVerify(key(point(publicKey)));
            ecdsa.update(message.toArray());
            return ecdsa.verify(signature.toArray());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Random points never add up to the identity. */
    private static ECPoint add(ECPoint a, ECPoint b) {
        BigInteger x = a.getAffineX();
        BigInteger y = a.getAffineY();
        BigInteger slope = a.equals(b)
                ? x.pow(2)
                        .multiply(BigInteger.valueOf(3))
                        .add(CURVE.getCurve().getA())
                        .multiply(y.shiftLeft(1).modInverse(P))
                : b.getAffineY().subtract(y).multiply(b.getAffineX().subtract(x).modInverse(P));
        BigInteger sumX = slope.pow(2).subtract(x).subtract(b.getAffineX()).mod(P);
        return new ECPoint(sumX, slope.multiply(x.subtract(sumX)).subtract(y).mod(P));
    }

    private static ECPoint point(Bytes encoded) {
        byte[] bytes = encoded.toArray();
        return new ECPoint(new BigInteger(1, bytes, 1, 32), new BigInteger(1, bytes, 33, 32));
    }

    private static Bytes bytes(ECPoint point) {
        return new Encoder()
                .u8(4)
                .fixed(fixedWidth(point.getAffineX()))
                .fixed(fixedWidth(point.getAffineY()))
                .finish();
    }

    private static Bytes fixedWidth(BigInteger value) {
        return Bytes.of(value.setBit(256).toByteArray()).slice(1, 33);
    }

    private static PublicKey key(ECPoint point) throws GeneralSecurityException {
        return KeyFactory.getInstance("EC").generatePublic(new ECPublicKeySpec(point, CURVE));
    }

    private static ECParameterSpec curve() {
        try {
            AlgorithmParameters parameters = AlgorithmParameters.getInstance("EC");
            parameters.init(new ECGenParameterSpec("secp256r1"));
            return parameters.getParameterSpec(ECParameterSpec.class);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
