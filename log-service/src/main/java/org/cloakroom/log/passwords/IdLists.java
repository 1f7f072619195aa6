package org.cloakroom.log.passwords;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Optional;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.passwords.IdList;
import org.cloakroom.log.access.Caller;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.store.Store;

/** Each device's list of password ids, with the points that its logins are checked against. */
final class IdLists {
    /** A cached id takes about 300 bytes, partly outside the heap. */
    private static final int CACHED_IDS = 250_000;

    private static final int ATTEMPTS = 5;

    private final Store store;
    private final Cache<String, IdList> cache = Caffeine.newBuilder()
            .maximumWeight(CACHED_IDS)
            .<String, IdList>weigher((key, list) -> list.size())
            .expireAfterAccess(Duration.ofHours(1))
            .build();

    IdLists(Store store) {
        this.store = store;
    }

    void put(Caller caller, IdList list, Bytes stored) {
        String key = keyOf(caller);
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            if (store.compareAndSet(
                    key, store.get(key).map(Store.Entry::version).orElse(Store.ABSENT), stored)) {
                cache.put(key, list);
                return;
            }
        }
        throw Code.UNAVAILABLE.forSeconds(1, "This device is sending several lists at once.");
    }

    IdList get(Caller caller, Bytes digest) {
        String key = keyOf(caller);
        IdList cached = cache.getIfPresent(key);
        if (cached != null && cached.digest().equals(digest)) {
            return cached;
        }
        // Another node may have taken a newer one.
        Optional<IdList> stored = store.get(key).map(entry -> IdList.fromStored(entry.value()));
        stored.ifPresent(list -> cache.put(key, list));
        return stored.filter(list -> list.digest().equals(digest))
                .orElseThrow(() -> Code.UNKNOWN_LIST.because("The log does not have that list of ids. Send it first."));
    }

    private static String keyOf(Caller caller) {
        return caller.account().folder().list(caller.device());
    }
}
