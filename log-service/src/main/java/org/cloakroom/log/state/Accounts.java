package org.cloakroom.log.state;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;
import org.cloakroom.log.store.Store;
import org.cloakroom.log.store.StoreUnavailableException;

/** Reads accounts' documents, and changes them atomically and durably. */
public final class Accounts {
    private static final String PREFIX = "account/";
    private static final int ATTEMPTS = 24;
    private static final int LONGEST_PAUSE_MILLIS = 250;
    private static final int LOCK_PATIENCE_SECONDS = 20;

    private final Store store;
    private final InstantSource clock;
    // Only spares this node from racing itself. Fair, so that a flood of requests cannot keep a revocation out.
    private final LoadingCache<Bytes, Lock> locks =
            Caffeine.newBuilder().weakValues().build(id -> new ReentrantLock(true));

    public Accounts(Store store, InstantSource clock) {
        this.store = store;
        this.clock = clock;
    }

    /** The same for a wrong signature, so that strangers do not learn who has an account. */
    public static Refusal unknownCaller() {
        return Code.BAD_SIGNATURE.because("The request is not signed by a device that the log knows.");
    }

    public static String key(Bytes id) {
        return PREFIX + id.toBase64Url();
    }

    public long now() {
        return clock.instant().getEpochSecond();
    }

    /** Deleted accounts too. */
    public List<Bytes> ids() {
        try (Stream<String> keys = store.keys(PREFIX)) {
            return keys.map(key -> Bytes.fromBase64Url(key.substring(PREFIX.length())))
                    .toList();
        }
    }

    public Optional<Document> document(Bytes id) {
        return store.get(key(id)).map(entry -> Document.decode(entry.value()));
    }

    public Optional<Account> find(Bytes id) {
        return document(id).flatMap(this::live);
    }

    public Account get(Bytes id) {
        return find(id).orElseThrow(Accounts::unknownCaller);
    }

    public Optional<Account> live(Document document) {
        return document instanceof Account account && !account.isDeleted(now())
                ? Optional.of(account)
                : Optional.empty();
    }

    /** {@code change} may run several times, each time on the latest document, and must do nothing but change it. */
    public Account update(Bytes id, Consumer<Account> change) {
        Set<String> unwanted = new HashSet<>();
        Account committed = replace(id, stored -> {
            Account account = stored.flatMap(this::live).orElseThrow(Accounts::unknownCaller);
            account.sequences().forEach(sequence -> sequence.flush(account.folder(), store));
            unwanted.addAll(account.attachments());
            change.accept(account);
            return account;
        });
        unwanted.removeAll(committed.attachments());
        try {
            unwanted.forEach(store::remove);
        } catch (StoreUnavailableException unavailable) {
            // The change stands, and the next sweep removes them.
        }
        return committed;
    }

    /** Like {@link #update}, for enrolling and deleting. */
    public <D extends Document> D replace(Bytes id, Function<Optional<Document>, D> change) {
        Lock lock = locks.get(id);
        try {
            if (!lock.tryLock(LOCK_PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw busy();
            }
            try {
                return race(key(id), change);
            } finally {
                lock.unlock();
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw busy();
        }
    }

    private <D extends Document> D race(String key, Function<Optional<Document>, D> change)
            throws InterruptedException {
        for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
            Optional<Store.Entry> stored = store.get(key);
            D changed = change.apply(stored.map(entry -> Document.decode(entry.value())));
            if (store.compareAndSet(key, stored.map(Store.Entry::version).orElse(Store.ABSENT), changed.encode())) {
                return changed;
            }
            Thread.sleep(ThreadLocalRandom.current().nextInt(Math.min(1 << attempt, LONGEST_PAUSE_MILLIS)));
        }
        throw busy();
    }

    private static Refusal busy() {
        return Code.UNAVAILABLE.forSeconds(1, "The account is busy. Try again.");
    }
}
