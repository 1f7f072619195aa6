package org.cloakroom.core.p256;

import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Provider;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPrivateKeySpec;
import java.security.spec.ECPublicKeySpec;
import javax.crypto.KeyAgreement;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.conscrypt.Conscrypt;

/** Multiplies in BoringSSL, whose field arithmetic is constant-time too. For a secret that any stranger can have multiplied, and timed. */
public final class NativeProduct {
    private static final int EVEN = 2;
    private static final Provider PROVIDER = Conscrypt.newProvider();
    private static final ECParameterSpec CURVE = curve();

    private NativeProduct() {}

    /** The product or its negative, whichever has an even y, because ECDH gives only x. The scalar must not be 0. */
    public static P256Point evenOf(P256Point base, P256Scalar scalar) {
        try {
            KeyFactory keys = KeyFactory.getInstance("EC", PROVIDER);
            KeyAgreement agreement = KeyAgreement.getInstance("ECDH", PROVIDER);
            agreement.init(keys.generatePrivate(new ECPrivateKeySpec(scalar.toBigInteger(), CURVE)));
            java.security.spec.ECPoint point = new java.security.spec.ECPoint(
                    base.point.getAffineXCoord().toBigInteger(),
                    base.point.getAffineYCoord().toBigInteger());
            agreement.doPhase(keys.generatePublic(new ECPublicKeySpec(point, CURVE)), true);
            return P256Point.decode(new Encoder()
                    .u8(EVEN)
                    .fixed(Bytes.of(agreement.generateSecret()))
                    .finish());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Conscrypt cannot multiply on P-256", e);
        }
    }

    private static ECParameterSpec curve() {
        try {
            AlgorithmParameters parameters = AlgorithmParameters.getInstance("EC", PROVIDER);
            parameters.init(new ECGenParameterSpec("secp256r1"));
            return parameters.getParameterSpec(ECParameterSpec.class);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Conscrypt has no P-256", e);
        }
    }
}
