package org.cloakroom.core.seats;

import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.groups.Scalar;

/** Shares that are sealed to a log's key, for one account there and one device. */
public final class Parcel {
    private static final int IV_LENGTH = 12;
    private static final int TAG_LENGTH = 16;

    public record Address(G1 logKey, Bytes account, Bytes device) {}

    private Parcel() {}

    public static Bytes seal(Shares shares, Address to, Randomness randomness) {
        Scalar e = Scalar.random(randomness);
        G1 ephemeral = G1.GENERATOR.times(e);
        Bytes ciphertext = crypt(Cipher.ENCRYPT_MODE, key(ephemeral, to.logKey.times(e), to), shares.encode())
                .orElseThrow();
        return Encoder.versioned().fixed(ephemeral.encode()).fixed(ciphertext).finish();
    }

    /** Empty if it has been changed, or is for another address. */
    public static Optional<Shares> open(Bytes parcel, Address to, Scalar logSecret) {
        Decoder in = Decoder.versioned(parcel);
        G1 ephemeral = G1.read(in);
        Bytes ciphertext = in.rest();
        MalformedException.unless(ciphertext.length() >= TAG_LENGTH, "a parcel is truncated");
        return crypt(Cipher.DECRYPT_MODE, key(ephemeral, ephemeral.times(logSecret), to), ciphertext)
                .map(Parcel::contents);
    }

    private static Shares contents(Bytes plaintext) {
        Decoder in = new Decoder(plaintext);
        Shares shares = Shares.read(in);
        in.end();
        return shares;
    }

    private static Bytes key(G1 ephemeral, G1 shared, Address to) {
        return Bytes.digest(
                "cloakroom/v1/log/parcel",
                ephemeral.encode(),
                to.logKey.encode(),
                shared.encode(),
                to.account,
                to.device);
    }

    /** A key serves for one parcel, so the iv can be zero. */
    private static Optional<Bytes> crypt(int mode, Bytes key, Bytes input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    mode,
                    new SecretKeySpec(key.toArray(), "AES"),
                    new GCMParameterSpec(Byte.SIZE * TAG_LENGTH, new byte[IV_LENGTH]));
            return Optional.of(Bytes.of(cipher.doFinal(input.toArray())));
        } catch (AEADBadTagException forged) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no AES-GCM", e);
        }
    }
}
