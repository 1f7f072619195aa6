package org.cloakroom.card;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.cloakroom.core.atrest.WholeFile;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.MalformedException;

/** Bounded reads and serialised changes of a terminal's files. */
final class TerminalFiles {
    interface Change {
        void make() throws IOException;
    }

    private TerminalFiles() {}

    static Bytes read(Path file, int maxLength) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException("there is no file " + file);
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(maxLength + 1);
            MalformedException.unless(content.length <= maxLength, "it is over " + maxLength + " bytes long");
            return Bytes.of(content);
        }
    }

    /** Only in a change, as the folder's one writer. A draft that a kill left may hold a private key. */
    static void replace(Path file, Bytes content) throws IOException {
        WholeFile.removeDrafts(file);
        WholeFile.replace(file, content);
    }

    /** Makes one change to the folder at a time. A file lock does not keep this process's own threads apart. */
    static synchronized void inTurn(Path folder, Change change) throws IOException {
        Path lock = Files.createDirectories(folder).resolve("lock");
        try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            channel.lock();
            change.make();
        }
    }
}
