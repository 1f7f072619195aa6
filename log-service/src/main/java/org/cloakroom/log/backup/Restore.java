package org.cloakroom.log.backup;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.log.Content;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Device;
import org.cloakroom.log.state.Document;
import org.cloakroom.log.state.Folder;
import org.cloakroom.log.state.LogKey;
import org.cloakroom.log.state.Rules;
import org.cloakroom.log.store.Store;
import org.cloakroom.log.trails.Trails;

/** Fills an empty store from a backup. The log's key comes last, and no node serves without it. */
public final class Restore {
    public record Restored(int accounts, Instant backupTime) {}

    private final Store store;
    private final Rules rules;
    private final InstantSource clock;
    private final Randomness randomness;

    public Restore(Store store, Rules rules, InstantSource clock, Randomness randomness) {
        this.store = store;
        this.rules = rules;
        this.clock = clock;
        this.randomness = randomness;
    }

    public Restored from(Path path, Supplier<String> passphrase) throws IOException {
        // First, because a cluster's other nodes are up meanwhile, and any request to them would begin a new log.
        long claimed = claimStore();
        BackupFile file = BackupFile.open(path, BackupFile.under(passphrase.get()));
        AtomicReference<Bytes> logKey = new AtomicReference<>(LogKey.RESTORING);
        file.read(path, (key, value) -> {
            if (key.equals(LogKey.KEY)) {
                logKey.set(value);
            }
        });

        AtomicInteger accounts = new AtomicInteger();
        file.read(path, (key, value) -> {
            if (key.startsWith(Folder.PREFIX) || key.startsWith(Trails.PREFIX)) {
                put(key, Store.ABSENT, value);
            } else if (!key.equals(LogKey.KEY)) {
                put(key, Store.ABSENT, distrusting((Account) Document.decode(value), file.time()));
                accounts.incrementAndGet();
            }
        });
        put(LogKey.KEY, claimed, Objects.requireNonNull(logKey.get()));
        return new Restored(accounts.get(), Instant.ofEpochSecond(file.time()));
    }

    /** Takes over from a restore that was cut short. Returns the version of the claim. */
    private long claimStore() {
        List<String> keys;
        try (Stream<String> all = store.keys("")) {
            keys = all.toList();
        }
        Optional<Store.Entry> unfinished =
                store.get(LogKey.KEY).filter(entry -> entry.value().equals(LogKey.RESTORING));
        if (unfinished.isEmpty() && !keys.isEmpty()) {
            throw new BackupFailure(
                    "The store is not empty. Restore into new data folders, and keep requests away until it is done.");
        }
        put(LogKey.KEY, unfinished.map(Store.Entry::version).orElse(Store.ABSENT), LogKey.RESTORING);
        long claimed = store.get(LogKey.KEY).orElseThrow().version();
        keys.stream().filter(key -> !key.equals(LogKey.KEY)).forEach(store::remove);
        return claimed;
    }

    /** What happened after the backup is lost: revocations, objections, and which tokens have served. */
    private Bytes distrusting(Account account, long backupTime) {
        long now = clock.instant().getEpochSecond();
        account.devices().all().forEach(Device::suspend);
        account.setHandover(Optional.empty());
        account.tokens().distrustBefore(now);
        account.setDeletesAt(account.deletesAt()
                .map(time -> Math.max(time, now + rules.objectionPeriod().toSeconds())));
        int epoch = account.epoch().number();
        account.history().append(Content.unsigned(Kind.RESTORED, "", epoch, Bytes.u64(backupTime), randomness), now);
        return account.encode();
    }

    private void put(String key, long version, Bytes value) {
        if (!store.compareAndSet(key, version, value)) {
            throw new BackupFailure("Something else is writing to the store. Stop it, and restore again.");
        }
    }
}
