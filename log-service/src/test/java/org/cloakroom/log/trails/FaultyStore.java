package org.cloakroom.log.trails;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.store.InMemoryStore;
import org.cloakroom.log.store.Store;
import org.cloakroom.log.store.StoreUnavailableException;

/** A store in memory that fails at a chosen write, or lets a rival go first. */
final class FaultyStore implements Store {
    private record Rival(String prefix, Runnable action) {}

    final InMemoryStore memory = new InMemoryStore();
    final AtomicInteger reads = new AtomicInteger();
    final AtomicInteger writes = new AtomicInteger();

    private final AtomicReference<Rival> rival = new AtomicReference<>();
    private volatile int failingWrite;
    private volatile boolean happens;

    /** The caller cannot tell whether that write {@code happens}. */
    void failWrite(int fromNow, boolean happens) {
        this.failingWrite = writes.get() + fromNow;
        this.happens = happens;
    }

    void beforeWriteOf(String prefix, Runnable action) {
        rival.set(new Rival(prefix, action));
    }

    @Override
    public boolean compareAndSet(String key, long expectedVersion, Bytes value) {
        Rival waiting = rival.get();
        if (waiting != null && key.startsWith(waiting.prefix) && rival.compareAndSet(waiting, null)) {
            waiting.action.run();
        }
        if (writes.incrementAndGet() == failingWrite) {
            if (happens) {
                memory.compareAndSet(key, expectedVersion, value);
            }
            throw new StoreUnavailableException("the node has crashed");
        }
        return memory.compareAndSet(key, expectedVersion, value);
    }

    @Override
    public Optional<Entry> get(String key) {
        reads.incrementAndGet();
        return memory.get(key);
    }

    @Override
    public void remove(String key) {
        memory.remove(key);
    }

    @Override
    public Stream<String> keys(String prefix) {
        return memory.keys(prefix);
    }

    @Override
    public boolean isWritable() {
        return memory.isWritable();
    }
}
