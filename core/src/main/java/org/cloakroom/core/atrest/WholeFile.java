package org.cloakroom.core.atrest;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.cloakroom.core.encoding.Bytes;

/** Files that a crash or a power cut leaves whole, and that on POSIX systems only their owner can read. */
public final class WholeFile {
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

    @FunctionalInterface
    public interface Content {
        void writeTo(Path draft) throws IOException;
    }

    private WholeFile() {}

    public static void replace(Path file, Bytes content) throws IOException {
        replace(file, draft -> Files.write(draft, content.toArray()));
    }

    /** Replaces the file in one step, and has it on disk first. */
    public static void replace(Path file, Content content) throws IOException {
        place(file, content, StandardCopyOption.ATOMIC_MOVE);
    }

    public static void createUnlessPresent(Path file, Bytes content) throws IOException {
        try {
            place(file, draft -> Files.write(draft, content.toArray()));
        } catch (FileAlreadyExistsException ignored) {
            // Another thread or node was first.
        }
    }

    private static void place(Path file, Content content, CopyOption... options) throws IOException {
        Path folder = folderOf(file);
        Path draft = Files.createTempFile(folder, draftPrefix(file), ".tmp");
        try {
            content.writeTo(draft);
            flushContent(draft);
            Files.move(draft, file, options);
        } finally {
            Files.deleteIfExists(draft);
        }
        // Otherwise a power cut could undo the rename, after somebody has been told of it.
        flushEntries(folder);
    }

    /** Puts a file that was made in place on disk, with its times and its name. */
    public static void flush(Path file) throws IOException {
        flushContent(file);
        flushEntries(folderOf(file));
    }

    private static void flushContent(Path file) throws IOException {
        try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
            written.force(true);
        }
    }

    private static void flushEntries(Path folder) throws IOException {
        if (isPosix(folder)) {
            try (FileChannel entries = FileChannel.open(folder)) {
                entries.force(true);
            }
        }
    }

    /** Those that a killed process left. Only for a file's one writer, because it would take another's from under it. */
    public static void removeDrafts(Path file) throws IOException {
        try (DirectoryStream<Path> left = Files.newDirectoryStream(folderOf(file), draftPrefix(file) + "*.tmp")) {
            for (Path stale : left) {
                Files.deleteIfExists(stale);
            }
        }
    }

    /** For a folder with several writers or changing names: the drafts of any file that nobody has written to for an hour. */
    public static void removeAbandonedDrafts(Path folder, Instant now) throws IOException {
        long cutOff = now.minus(ABANDONED_AFTER).toEpochMilli();
        try (DirectoryStream<Path> drafts =
                Files.newDirectoryStream(Files.createDirectories(folder), "draft-????????-*.tmp")) {
            for (Path draft : drafts) {
                // Unlike Files, this does not throw if the draft's writer has just finished.
                if (draft.toFile().lastModified() < cutOff) {
                    Files.deleteIfExists(draft);
                }
            }
        }
    }

    public static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static Path folderOf(Path file) throws IOException {
        return Files.createDirectories(
                Objects.requireNonNull(file.toAbsolutePath().getParent()));
    }

    private static String draftPrefix(Path file) {
        return "draft-%08x-".formatted(String.valueOf(file.getFileName()).hashCode());
    }
}
