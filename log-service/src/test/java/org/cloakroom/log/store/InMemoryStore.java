package org.cloakroom.log.store;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;

/** A store for tests of the code above it, which they can switch off. */
public final class InMemoryStore implements Store {
    private final Map<String, Entry> entries = new HashMap<>();
    private long lastVersion;
    private boolean available = true;

    public synchronized void setAvailable(boolean available) {
        this.available = available;
    }

    @Override
    public synchronized Optional<Entry> get(String key) {
        requireAvailable();
        return Optional.ofNullable(entries.get(key));
    }

    @Override
    public synchronized boolean compareAndSet(String key, long expectedVersion, Bytes value) {
        if (get(key).map(Entry::version).orElse(ABSENT) != expectedVersion) {
            return false;
        }
        entries.put(key, new Entry(++lastVersion, value));
        return true;
    }

    @Override
    public synchronized void remove(String key) {
        requireAvailable();
        entries.remove(key);
    }

    @Override
    public synchronized Stream<String> keys(String prefix) {
        requireAvailable();
        return entries.keySet().stream().filter(key -> key.startsWith(prefix)).toList().stream();
    }

    @Override
    public synchronized boolean isWritable() {
        return available;
    }

    private void requireAvailable() {
        if (!available) {
            throw new StoreUnavailableException("the store is switched off");
        }
    }
}
