package org.cloakroom.log.store;

import java.util.Optional;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;

/** One node's own values. A method that fails throws {@link StoreUnavailableException}. */
interface Disk extends AutoCloseable {
    int SEGMENTS = 64;

    Optional<Bytes> get(String key);

    /** Returns once the value would survive a power cut. */
    void put(String key, Bytes value);

    /** A key is in the same segment on every node. */
    Stream<String> keys(int segment);

    /** False for good once a write has failed. */
    boolean isSound();

    @Override
    void close();
}
