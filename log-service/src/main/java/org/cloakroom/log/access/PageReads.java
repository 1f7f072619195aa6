package org.cloakroom.log.access;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.refusal.Code;

/**
 * Limits how many pages a device reads at once, since each takes a thread for up to a thousand reads of the store. A
 * limit by the minute would let a thief make the journal too long for a new device to read.
 */
public final class PageReads {
    private static final int AT_ONCE = 4;

    private final LoadingCache<List<Bytes>, Semaphore> turns =
            Caffeine.newBuilder().weakValues().build(device -> new Semaphore(AT_ONCE));

    public <T> T run(Caller caller, Function<Caller, T> read) {
        Semaphore own = turns.get(List.of(caller.signer().account(), caller.device()));
        if (!own.tryAcquire()) {
            throw Code.RATE.forSeconds(1, "This device is reading too many pages at once.");
        }
        try {
            return read.apply(caller);
        } finally {
            own.release();
        }
    }
}
