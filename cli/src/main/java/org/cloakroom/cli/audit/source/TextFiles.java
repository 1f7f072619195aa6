package org.cloakroom.cli.audit.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.io.Terminal;

/** Heads and cursors, also after an editor or a shell has saved them with a byte order mark. */
public final class TextFiles {
    private static final int MAX_BYTES = 64 * 1024 * 1024;

    private TextFiles() {}

    public static String read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new CommandFailure(Terminal.printable("There is no file " + file + "."));
        }
        if (Files.size(file) > MAX_BYTES) {
            throw new CommandFailure(Terminal.printable(file + " is over 64 MiB."));
        }
        try (BOMInputStream in = BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            String charset = Objects.requireNonNullElse(in.getBOMCharsetName(), UTF_8.name());
            return new String(in.readAllBytes(), charset);
        }
    }
}
