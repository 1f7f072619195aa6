package org.cloakroom.log.store;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.jboss.logging.Logger;

/** Frees the space of replaced values, by writing all others again so that the file store can drop its old files. */
final class Cleaner implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Cleaner.class);

    /** So that removed values leave the disk even where space is no concern. */
    private static final Duration LONGEST_PAUSE = Duration.ofDays(1);

    private static final int RECORD_OVERHEAD = 80;

    private final InfinispanDisk disk;
    private final DataFolder folder;
    private final long slack;
    private final AtomicLong written = new AtomicLong();
    private final Semaphore grown = new Semaphore(0);
    private final Threads threads = new Threads("cleaner");
    private long liveSize;
    private long dueAt = System.nanoTime() + LONGEST_PAUSE.toNanos();

    Cleaner(InfinispanDisk disk, DataFolder folder, long slack) {
        this.disk = disk;
        this.folder = folder;
        this.slack = slack;
        threads.repeat(this::cleanWhenDue);
    }

    void wrote(int length) {
        if (written.addAndGet(length) > slack / 4) {
            written.set(0);
            grown.release();
        }
    }

    @Override
    public void close() {
        threads.close();
    }

    private void cleanWhenDue() throws InterruptedException {
        boolean overdue = !grown.tryAcquire(dueAt - System.nanoTime(), TimeUnit.NANOSECONDS);
        grown.drainPermits();
        try {
            if (overdue || isWasteful()) {
                dueAt = System.nanoTime() + LONGEST_PAUSE.toNanos();
                forEachKey(disk::rewrite);
            }
        } catch (IOException | RuntimeException failure) {
            if (!threads.isClosed()) {
                LOG.warn("The data folder could not be cleaned.", failure);
            }
        }
    }

    private boolean isWasteful() throws IOException, InterruptedException {
        if (folder.size() <= 2 * liveSize + slack) {
            return false;
        }
        AtomicLong measured = new AtomicLong();
        forEachKey(key -> measured.addAndGet(RECORD_OVERHEAD
                + key.length()
                + disk.get(key).map(Bytes::length).orElse(0)));
        liveSize = measured.get();
        // A lower bar than above, or each small growth would be measured again.
        return folder.size() > liveSize * 3 / 2 + slack;
    }

    private void forEachKey(Consumer<String> action) throws InterruptedException {
        for (int segment = 0; segment < Disk.SEGMENTS; segment++) {
            List<String> keys;
            try (Stream<String> stream = disk.keys(segment)) {
                keys = stream.toList();
            }
            for (String key : keys) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                action.accept(key);
            }
        }
    }
}
