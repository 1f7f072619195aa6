package org.cloakroom.cli.authority;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.function.Function;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Mailed;
import org.cloakroom.cli.io.PrivateFiles;
import org.cloakroom.core.atrest.Passphrase;
import org.cloakroom.core.committee.Authority;
import org.cloakroom.core.committee.Seat;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;

/** An authority's secrets in one file, in AES-256-GCM under a {@link Passphrase}. */
public final class Vault {
    static final String FILE_NAME = "secrets.txt";

    private static final int NONCE_LENGTH = 12;
    private static final int TAG_BITS = 128;
    private static final Randomness RANDOMNESS = Randomness.secure();

    private final Path file;
    private final Bytes salt;
    private final SecretKeySpec key;
    private final Authority authority;

    private Vault(Path file, Bytes salt, SecretKeySpec key, Authority authority) {
        this.file = file;
        this.salt = salt;
        this.key = key;
        this.authority = authority;
    }

    /** Nothing is written before {@link #save}. */
    public static Vault holding(Authority authority, Path folder, String passphrase) {
        if (Passphrase.isTooShort(passphrase)) {
            throw new CommandFailure("The passphrase needs at least 12 characters. Take five or more random words.");
        }
        return holding(authority, folder, salt -> Passphrase.aesKey(passphrase, salt));
    }

    static Vault holding(Authority authority, Path folder, Function<Bytes, SecretKeySpec> keyOfSalt) {
        Bytes salt = RANDOMNESS.bytes(Passphrase.SALT_LENGTH);
        return new Vault(folder.resolve(FILE_NAME), salt, keyOfSalt.apply(salt), authority);
    }

    public static Vault open(Path folder, String passphrase) throws IOException {
        return open(folder, salt -> Passphrase.aesKey(passphrase, salt));
    }

    static Vault open(Path folder, Function<Bytes, SecretKeySpec> keyOfSalt) throws IOException {
        Path file = folder.resolve(FILE_NAME);
        return Mailed.read(
                file,
                Armor.Kind.SECRETS,
                content -> Decoder.whole(content, in -> {
                    Bytes salt = in.fixed(Passphrase.SALT_LENGTH);
                    Bytes nonce = in.fixed(NONCE_LENGTH);
                    Bytes encrypted = in.rest();
                    MalformedException.unless(encrypted.length() > TAG_BITS / Byte.SIZE, "the secrets are cut short");
                    SecretKeySpec key = keyOfSalt.apply(salt);
                    return new Vault(
                            file,
                            salt,
                            key,
                            Decoder.whole(crypt(Cipher.DECRYPT_MODE, key, nonce, encrypted), Authority::read));
                }));
    }

    public Authority authority() {
        return authority;
    }

    Seat seat() {
        return authority
                .seat()
                .orElseThrow(() -> new CommandFailure(file + " holds no share. Finish the ceremony first."));
    }

    public void save() throws IOException {
        Encoder plain = Encoder.versioned();
        authority.writeTo(plain);
        Bytes nonce = RANDOMNESS.bytes(NONCE_LENGTH);
        Bytes content = Encoder.versioned()
                .fixed(salt)
                .fixed(nonce)
                .fixed(crypt(Cipher.ENCRYPT_MODE, key, nonce, plain.finish()))
                .finish();
        PrivateFiles.replace(file, Bytes.utf8(new Armor(Armor.Kind.SECRETS, content).text()));
    }

    private static Bytes crypt(int mode, SecretKeySpec key, Bytes nonce, Bytes input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce.toArray()));
            return Bytes.of(cipher.doFinal(input.toArray()));
        } catch (AEADBadTagException e) {
            throw new CommandFailure("The passphrase is wrong.");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
