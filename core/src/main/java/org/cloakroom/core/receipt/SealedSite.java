package org.cloakroom.core.receipt;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.G1;

/** A sign-on's origin and nonce, at one length for every site, under a key that seals nothing else. */
public record SealedSite(Bytes bytes) {
    public static final int LENGTH = 350;

    private static final int NONCE_LENGTH = 32;
    private static final int TAG_LENGTH = 16;
    private static final int IV_LENGTH = 12;
    private static final Pattern ORIGIN = Pattern.compile("https?://[a-z0-9_.-]+(:[0-9]{1,5})?");

    public static SealedSite read(Decoder in) {
        return new SealedSite(in.fixed(LENGTH));
    }

    /** Deterministic, so that a site can tell what the log was given by sealing the same. */
    public static SealedSite of(G1 key, String origin, Bytes nonce) {
        byte[] text = new Encoder().fixed(nonce).text(origin).finish().toArray();
        return new SealedSite(crypt(Cipher.ENCRYPT_MODE, key, Arrays.copyOf(text, LENGTH - TAG_LENGTH))
                .orElseThrow());
    }

    /** The origin. Empty if a cheating wallet sealed garbage, which no site has accepted. */
    public Optional<String> open(G1 key) {
        try {
            return crypt(Cipher.DECRYPT_MODE, key, bytes.toArray())
                    .map(text -> new Decoder(text.slice(NONCE_LENGTH, text.length())).text())
                    .filter(ORIGIN.asMatchPredicate());
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    private static Optional<Bytes> crypt(int mode, G1 key, byte[] input) {
        byte[] secret = Bytes.digest("cloakroom/v1/audit/site", key.encode()).toArray();
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    mode, new SecretKeySpec(secret, "AES"), new GCMParameterSpec(8 * TAG_LENGTH, new byte[IV_LENGTH]));
            return Optional.of(Bytes.of(cipher.doFinal(input)));
        } catch (AEADBadTagException e) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no AES-GCM", e);
        }
    }
}
