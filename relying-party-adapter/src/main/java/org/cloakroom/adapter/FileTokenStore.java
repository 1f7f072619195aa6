package org.cloakroom.adapter;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import org.cloakroom.core.atrest.WholeFile;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.subscription.TokenStore;

/** A gate's tokens, as one empty file each. A gate has no re-ups, so it keeps no holder. */
record FileTokenStore(Path folder) implements TokenStore {
    private static final Holder SOMEBODY = new Holder(Bytes.EMPTY, Bytes.EMPTY, Instant.EPOCH);

    /** The file's time is when it may go. It is on disk before anybody is admitted. */
    @Override
    public boolean claim(long epoch, Bytes token, Holder holder, Instant forgetAt) {
        try {
            Files.createDirectories(folder);
            WholeFile.flush(Files.setLastModifiedTime(Files.createFile(fileOf(epoch, token)), FileTime.from(forgetAt)));
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Optional<Holder> holderOf(long epoch, Bytes token) {
        return Optional.of(SOMEBODY).filter(holder -> Files.exists(fileOf(epoch, token)));
    }

    /** It waits a minute more, because a file that another process has just made does not have its time yet. */
    void forgetPassed(Instant now) throws IOException {
        for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            // A time of 0 means that it could not be read.
            long forgetAt = file.lastModified();
            if (forgetAt > 0 && forgetAt < now.minusSeconds(60).toEpochMilli()) {
                Files.deleteIfExists(file.toPath());
            }
        }
    }

    private Path fileOf(long epoch, Bytes token) {
        return folder.resolve(epoch + "-" + HexFormat.of().formatHex(token.toArray()));
    }
}
