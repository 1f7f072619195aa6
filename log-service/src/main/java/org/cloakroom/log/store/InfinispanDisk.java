package org.cloakroom.log.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.infinispan.Cache;
import org.infinispan.commons.dataconversion.MediaType;
import org.infinispan.commons.util.IntSets;
import org.infinispan.configuration.cache.Configuration;
import org.infinispan.configuration.cache.ConfigurationBuilder;
import org.infinispan.configuration.global.GlobalConfigurationBuilder;
import org.infinispan.configuration.global.ShutdownHookBehavior;
import org.infinispan.context.Flag;
import org.infinispan.manager.DefaultCacheManager;
import org.jboss.logging.Logger;

/** A local Infinispan cache over its file store, used so that a power cut loses no acknowledged write. */
final class InfinispanDisk implements Disk {
    static final String CACHE = "log";

    private static final Logger LOG = Logger.getLogger(InfinispanDisk.class);
    private static final int FILE_SIZE = 16 * 1024 * 1024;
    private static final String MEMORY = "32MB";

    private final DataFolder folder;
    private final DefaultCacheManager manager;
    private final Cache<byte[], byte[]> cache;
    private final Cleaner cleaner;
    // One write at a time: of writes that wait together, the file store does not sync those that end a file.
    private final ExecutorService writer = Executors.newSingleThreadExecutor(Threads.named("writer"));
    private volatile boolean sound = true;
    // Keeps step with the file store's own count. Only the writer uses it.
    private long lastNumber;

    private InfinispanDisk(DataFolder folder, DefaultCacheManager manager, int fileSize) {
        this.folder = folder;
        this.manager = manager;
        this.lastNumber = folder.newestNumber();
        this.cache = manager.<byte[], byte[]>createCache(CACHE, configuration(folder.path(), fileSize))
                .getAdvancedCache()
                .withFlags(Flag.IGNORE_RETURN_VALUES);
        this.cleaner = new Cleaner(this, folder, 4L * fileSize);
    }

    static InfinispanDisk open(Path path) {
        return open(path, FILE_SIZE);
    }

    static InfinispanDisk open(Path path, int fileSize) {
        DataFolder folder = DataFolder.open(path);
        GlobalConfigurationBuilder global = new GlobalConfigurationBuilder().nonClusteredDefault();
        global.shutdown().hookBehavior(ShutdownHookBehavior.DONT_REGISTER);
        global.metrics().gauges(false).histograms(false);
        DefaultCacheManager manager = new DefaultCacheManager(global.build());
        try {
            InfinispanDisk disk = new InfinispanDisk(folder, manager, fileSize);
            folder.syncFolders();
            return disk;
        } catch (IOException | RuntimeException failure) {
            manager.stop();
            folder.close();
            throw new IllegalStateException("The data in " + path + " cannot be read.", failure);
        }
    }

    private static Configuration configuration(Path folder, int fileSize) {
        ConfigurationBuilder cache = new ConfigurationBuilder();
        cache.encoding().mediaType(MediaType.APPLICATION_OCTET_STREAM_TYPE);
        cache.memory().maxSize(MEMORY);
        cache.expiration().disableReaper();
        cache.clustering().hash().numSegments(SEGMENTS);
        cache.persistence()
                .addSoftIndexFileStore()
                .dataLocation(folder.toString())
                .indexLocation(folder.toString())
                .maxFileSize(fileSize)
                .syncWrites(true)
                // The compactor deletes a file without syncing what it moved out, so it gets only files with nothing
                // left.
                .compactionThreshold(1);
        return cache.build();
    }

    @Override
    public Optional<Bytes> get(String key) {
        return Optional.ofNullable(guarded(() -> cache.get(key.getBytes(UTF_8))))
                .map(stored -> verified(key, stored));
    }

    @Override
    public void put(String key, Bytes value) {
        write(() -> append(key, value));
        cleaner.wrote(key.length() + value.length());
    }

    /** Moves a value to the newest file. */
    void rewrite(String key) {
        write(() -> append(key, get(key).orElseThrow()));
    }

    @Override
    public Stream<String> keys(int segment) {
        return guarded(() -> cache.keySet().stream().filterKeySegments(IntSets.immutableSet(segment)))
                .map(key -> new String(key, UTF_8));
    }

    @Override
    public boolean isSound() {
        return sound;
    }

    @Override
    public void close() {
        cleaner.close();
        sound = false;
        writer.shutdown();
        Threads.await(writer);
        manager.stop();
        folder.close();
    }

    private void write(Runnable put) {
        Runnable synced = () -> {
            requireSound();
            try {
                put.run();
                // The file store does not sync the name of a file that it begins.
                folder.syncFileNames();
            } catch (IOException | RuntimeException failure) {
                // After half a record, or a failed sync, nothing that follows in the file could be relied on.
                sound = false;
                LOG.error("A write failed. This node serves nothing until it is restarted.", failure);
                throw new StoreUnavailableException("a write failed", failure);
            }
        };
        guarded(() -> CompletableFuture.runAsync(synced, writer).join());
    }

    private <T> T guarded(Supplier<T> access) {
        requireSound();
        try {
            return access.get();
        } catch (RuntimeException failure) {
            throw new StoreUnavailableException("the file store failed", failure);
        }
    }

    private void requireSound() {
        if (!sound) {
            throw new StoreUnavailableException("the file store is closed, or has failed");
        }
    }

    private void append(String key, Bytes value) {
        byte[] name = key.getBytes(UTF_8);
        cache.put(name, new CheckedValue(++lastNumber, value).encode(name));
    }

    private static Bytes verified(String key, byte[] stored) {
        return CheckedValue.decode(key.getBytes(UTF_8), stored)
                .map(CheckedValue::content)
                .orElseThrow(() -> {
                    LOG.error("A value on this node's disk is damaged.");
                    return new StoreUnavailableException("a value on disk is damaged");
                });
    }
}
