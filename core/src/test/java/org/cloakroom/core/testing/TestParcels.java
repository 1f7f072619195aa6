package org.cloakroom.core.testing;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;

/** Seals parcels as a vault does, with any contents. It shares no parcel code with the log. */
public final class TestParcels {
    private TestParcels() {}

    /** @param codes shares by their ids */
    public static Bytes contents(Scalar k, BigInteger x, Map<Bytes, Bytes> codes) {
        Encoder out = new Encoder().fixed(k.encode()).fixed(TestP256.encode(x)).u32(codes.size());
        codes.forEach((id, share) -> out.fixed(id).fixed(share));
        return out.finish();
    }

    public static Bytes seal(Bytes contents, G1 logKey, Bytes account, Bytes device, Randomness randomness) {
        Scalar e = Scalar.random(randomness);
        Bytes ephemeral = G1.GENERATOR.times(e).encode();
        Bytes key = Bytes.digest(
                "cloakroom/v1/log/parcel",
                ephemeral,
                logKey.encode(),
                logKey.times(e).encode(),
                account,
                device);
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(key.toArray(), "AES"),
                    new GCMParameterSpec(128, new byte[12]));
            return Encoder.versioned()
                    .fixed(ephemeral)
                    .fixed(Bytes.of(cipher.doFinal(contents.toArray())))
                    .finish();
        } catch (GeneralSecurityException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
