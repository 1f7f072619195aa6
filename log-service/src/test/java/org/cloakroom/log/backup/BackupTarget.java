package org.cloakroom.log.backup;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import javax.crypto.spec.SecretKeySpec;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.fuzz.Target;

/** A backup's header and frames. */
public final class BackupTarget {
    private BackupTarget() {}

    public static Target create() throws IOException {
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        BackupFile.write(
                written,
                BackupTarget::quickKey,
                1,
                new SeededRandomness("backup"),
                entries -> entries.accept("key", Bytes.utf8("value")));
        Bytes honest = Bytes.of(written.toByteArray());
        Target.Reader<Bytes> reader = Target.viaFile(file -> {
            BackupFile opened = BackupFile.open(file, BackupTarget::quickKey);
            opened.read(file, (key, value) -> {
                if (!key.equals("key") || !value.equals(Bytes.utf8("value"))) {
                    throw new AssertionError("It yields an entry that was not written.");
                }
            });
            if (!Bytes.of(Files.readAllBytes(file)).equals(honest)) {
                throw new AssertionError("It takes a backup that has been changed.");
            }
        });
        return Target.of("BackupFile", reader, honest).refusingWith(BackupFailure.class);
    }

    /** Argon2 would take all the time. */
    private static SecretKeySpec quickKey(Bytes salt) {
        return new SecretKeySpec(salt.sha256().toArray(), "AES");
    }
}
