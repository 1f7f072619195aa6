package org.cloakroom.log.backup;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.cloakroom.core.atrest.Passphrase;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;

/**
 * A list of keys and values under a passphrase.
 *
 * <pre>
 * file  = "cloakroom log backup\n" ‖ version ‖ salt ‖ u64 time ‖ frame* ‖ empty frame
 * frame = u32 length ‖ AES-256-GCM(text key ‖ value)
 * </pre>
 *
 * The key is the {@link Passphrase}'s. A frame's nonce is its number and its associated data is the
 * header, so frames cannot be dropped, moved or taken from another file, and the empty one marks the end.
 */
final class BackupFile {
    private static final Bytes MAGIC = Bytes.utf8("cloakroom log backup\n");
    private static final int HEADER_LENGTH = MAGIC.length() + 1 + Passphrase.SALT_LENGTH + Long.BYTES;
    private static final int MAX_FRAME = 64 * 1024 * 1024;
    private static final int TAG_BITS = 128;

    private final Bytes header;
    private final long time;
    private final SecretKeySpec key;

    private BackupFile(Bytes salt, long time, Function<Bytes, SecretKeySpec> keyOfSalt) {
        this.header = new Encoder()
                .fixed(MAGIC)
                .u8(Encoder.VERSION)
                .fixed(salt)
                .u64(time)
                .finish();
        this.time = time;
        this.key = keyOfSalt.apply(salt);
    }

    static Function<Bytes, SecretKeySpec> under(String passphrase) {
        return salt -> Passphrase.aesKey(passphrase, salt);
    }

    /** {@code entries} is given the means to add one. */
    static void write(
            OutputStream target,
            Function<Bytes, SecretKeySpec> keyOfSalt,
            long time,
            Randomness randomness,
            Consumer<BiConsumer<String, Bytes>> entries)
            throws IOException {
        BackupFile file = new BackupFile(randomness.bytes(Passphrase.SALT_LENGTH), time, keyOfSalt);
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(target));
        out.write(file.header.toArray());
        AtomicLong frames = new AtomicLong();
        entries.accept((name, value) -> file.writeFrame(
                out,
                frames.getAndIncrement(),
                new Encoder().text(name).fixed(value).finish()));
        file.writeFrame(out, frames.get(), Bytes.EMPTY);
        out.flush();
    }

    static BackupFile open(Path path, Function<Bytes, SecretKeySpec> keyOfSalt) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            Decoder header = new Decoder(Bytes.of(in.readNBytes(HEADER_LENGTH)));
            MalformedException.unless(
                    header.fixed(MAGIC.length()).equals(MAGIC) && header.u8() == Encoder.VERSION, "not a backup");
            return new BackupFile(header.fixed(Passphrase.SALT_LENGTH), header.u64(), keyOfSalt);
        } catch (MalformedException foreign) {
            throw new BackupFailure(path + " is no backup that this version of the log can read.");
        }
    }

    long time() {
        return time;
    }

    /** Fails where the file is damaged, which may be after some entries. */
    void read(Path path, BiConsumer<String, Bytes> entries) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(path)))) {
            in.skipNBytes(HEADER_LENGTH);
            long number = 0;
            for (Bytes frame = readFrame(in, number); frame.length() > 0; frame = readFrame(in, ++number)) {
                Decoder entry = new Decoder(frame);
                entries.accept(entry.text(), entry.rest());
            }
            if (in.read() >= 0) {
                throw damaged();
            }
        } catch (EOFException truncated) {
            throw new BackupFailure("The backup is cut short.");
        }
    }

    private void writeFrame(DataOutputStream out, long number, Bytes plain) {
        try {
            byte[] sealed = crypt(Cipher.ENCRYPT_MODE, number, plain.toArray());
            out.writeInt(sealed.length);
            out.write(sealed);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Bytes readFrame(DataInputStream in, long number) throws IOException {
        int length = in.readInt();
        if (length < TAG_BITS / Byte.SIZE || length > MAX_FRAME) {
            throw damaged();
        }
        // It grows as bytes arrive, so a damaged length takes no memory.
        byte[] sealed = in.readNBytes(length);
        if (sealed.length < length) {
            throw new EOFException();
        }
        return Bytes.of(crypt(Cipher.DECRYPT_MODE, number, sealed));
    }

    private byte[] crypt(int mode, long number, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            byte[] nonce = new Encoder().u32(0).u64(number).finish().toArray();
            cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
            cipher.updateAAD(header.toArray());
            return cipher.doFinal(input);
        } catch (AEADBadTagException e) {
            throw number == 0 ? new BackupFailure("The passphrase is wrong, or the backup is damaged.") : damaged();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static BackupFailure damaged() {
        return new BackupFailure("The backup is damaged.");
    }
}
