package org.cloakroom.core.passwords;

import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;

/** What a password is for, sealed at one length under the M that an opened record of its use yields. */
public record PasswordLabel(Bytes bytes) {
    public static final int LENGTH = 556;
    private static final int TAG_LENGTH = 16;
    private static final int IV_LENGTH = 12;
    private static final int MAC_BITS = 128;

    /** The user's own text. {@code origin} is empty for a password that belongs to no web site. */
    public record Name(String origin, String name, String username) {}

    public PasswordLabel {
        MalformedException.unless(bytes.length() == LENGTH, "a password's label has " + LENGTH + " bytes");
    }

    public static PasswordLabel read(Decoder in) {
        return new PasswordLabel(in.fixed(LENGTH));
    }

    /** The tag of the label that this key opens. */
    public static Bytes tagOf(G1 key) {
        return Bytes.digest("cloakroom/v1/audit/password-tag", key.encode()).slice(0, TAG_LENGTH);
    }

    public Bytes tag() {
        return bytes.slice(0, TAG_LENGTH);
    }

    /** Empty for another key, and for garbage. */
    public Optional<Name> open(G1 key) {
        byte[] secret =
                Bytes.digest("cloakroom/v1/audit/password-key", key.encode()).toArray();
        byte[] all = bytes.toArray();
        int start = TAG_LENGTH + IV_LENGTH;
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    Cipher.DECRYPT_MODE,
                    new SecretKeySpec(secret, "AES"),
                    new GCMParameterSpec(MAC_BITS, all, TAG_LENGTH, IV_LENGTH));
            Decoder in = new Decoder(Bytes.of(cipher.doFinal(all, start, LENGTH - start)));
            return Optional.of(new Name(in.text(), in.text(), in.text()));
        } catch (AEADBadTagException | MalformedException e) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no AES-GCM", e);
        }
    }
}
