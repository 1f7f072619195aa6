package org.cloakroom.log.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.infinispan.commons.util.Util;

/** The file store's folder: held by one process, and made fit to read after a crash. */
final class DataFolder implements AutoCloseable {
    private final Path path;
    private final Path data;
    private final FileChannel lock;
    private long newestNumber;

    private DataFolder(Path path) throws IOException {
        this.path = path;
        this.data = path.resolve(InfinispanDisk.CACHE).resolve("data");
        Files.createDirectories(data);
        if (isPosix()) {
            Files.setPosixFilePermissions(
                    path.resolve(InfinispanDisk.CACHE), PosixFilePermissions.fromString("rwx------"));
        }
        this.lock = FileChannel.open(path.resolve("lock"), CREATE, WRITE);
    }

    static DataFolder open(Path path) {
        try {
            DataFolder folder = new DataFolder(path.toAbsolutePath());
            try {
                folder.recover();
                return folder;
            } catch (IOException | RuntimeException failure) {
                folder.close();
                throw failure;
            }
        } catch (IOException failure) {
            throw new IllegalStateException("The data folder " + path + " cannot be used: " + failure, failure);
        }
    }

    Path path() {
        return path;
    }

    /** Of the last write before it was opened. */
    long newestNumber() {
        return newestNumber;
    }

    long size() throws IOException {
        // Unlike Files.size, this counts a file that has just been deleted as empty.
        return files().stream().mapToLong(file -> file.toFile().length()).sum();
    }

    void syncFileNames() throws IOException {
        sync(data);
    }

    void syncFolders() throws IOException {
        for (Path folder = data; folder != null && Files.isWritable(folder); folder = folder.getParent()) {
            sync(folder);
        }
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void recover() throws IOException {
        if (!tryLock()) {
            throw new IllegalStateException("The data folder " + path + " is in use by another process.");
        }
        // The index is never synced, so after a power cut it could look whole and point to older values.
        Util.recursiveFileRemove(data.resolveSibling("index"));
        List<DataFile> verified = new ArrayList<>();
        for (Path file : files()) {
            verified.add(DataFile.verify(file));
        }
        newestNumber = verified.stream().mapToLong(DataFile::lastNumber).max().orElse(0);
        verified.forEach(file -> file.requireWholeUpTo(newestNumber));
        for (DataFile file : verified) {
            try (FileChannel channel = FileChannel.open(file.path(), READ, WRITE)) {
                // The file store would take half a record for its key's newest value.
                channel.truncate(file.end());
                // A killed process may have left a whole record that is not yet on disk.
                channel.force(true);
            }
            if (file.end() == 0) {
                Files.delete(file.path());
            }
        }
    }

    private boolean tryLock() throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldByThisProcess) {
            return false;
        }
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(data)) {
            return files.filter(file -> file.getFileName().toString().startsWith("ispn"))
                    .toList();
        }
    }

    private void sync(Path folder) throws IOException {
        if (isPosix()) {
            try (FileChannel names = FileChannel.open(folder)) {
                names.force(true);
            }
        }
    }

    private boolean isPosix() {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
