package org.cloakroom.cli.audit.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where an export goes, in UTF-8. Unlike a PrintStream it reports every failure, since a cursor must not move past lost text. */
public final class Output implements Closeable {
    private final FileOutputStream stream;
    private final boolean isFile;
    private final boolean isNew;

    private Output(FileOutputStream stream, boolean isFile, boolean isNew) {
        this.stream = stream;
        this.isFile = isFile;
        this.isNew = isNew;
    }

    public static Output standard() {
        return new Output(new FileOutputStream(FileDescriptor.out), false, true);
    }

    /** A line that a kill has cut short is ended, and not removed: a SIEM takes a file that shrinks for a new one. */
    public static Output appendingTo(Path file) throws IOException {
        boolean isNew = !Files.exists(file) || Files.size(file) == 0;
        boolean isCut = !isNew && !endsWithLine(file);
        Output output = new Output(new FileOutputStream(file.toFile(), true), true, isNew);
        output.write(isCut ? "\n" : "");
        return output;
    }

    public boolean isNew() {
        return isNew;
    }

    public void write(String text) throws IOException {
        stream.write(text.getBytes(UTF_8));
    }

    /** Once this returns, a file's text survives a power cut. */
    public void sync() throws IOException {
        if (isFile) {
            stream.getFD().sync();
        }
    }

    @Override
    public void close() throws IOException {
        if (isFile) {
            stream.close();
        }
    }

    private static boolean endsWithLine(Path file) throws IOException {
        try (RandomAccessFile content = new RandomAccessFile(file.toFile(), "r")) {
            content.seek(content.length() - 1);
            return content.read() == '\n';
        }
    }
}
