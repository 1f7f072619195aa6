package org.cloakroom.log.passkeys;

import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;
import org.cloakroom.log.state.Account;
import org.cloakroom.log.state.Accounts;
import org.cloakroom.log.state.Batch;
import org.cloakroom.log.state.Batches;
import org.cloakroom.log.state.Folder;
import org.cloakroom.log.store.Store;

/** Holds batches' shares, each under a name that no rival request has. They count only once a document names them. */
public final class BatchShelf {
    private final Store store;
    private final Accounts accounts;

    public BatchShelf(Store store, Accounts accounts) {
        this.store = store;
        this.accounts = accounts;
    }

    /** Stores the batches by name, and then runs {@code commit}. If that refuses, they go again. */
    public Account keep(Folder folder, Map<String, NewBatch> batches, Supplier<Account> commit) {
        batches.values().forEach(NewBatch::check);
        batches.forEach((name, batch) -> Code.UNAVAILABLE.unless(
                store.compareAndSet(
                        folder.batch(name),
                        Store.ABSENT,
                        Encoder.versioned().fixed(batch.shares()).finish()),
                "The store did not take the batch. Try again."));
        try {
            return commit.get();
        } catch (Refusal refusal) {
            // A cluster may have completed an attempt that looked lost, and then the refusal is of its repetition.
            Set<String> wanted =
                    accounts.find(folder.account()).map(Account::attachments).orElse(Set.of());
            batches.keySet().stream()
                    .map(folder::batch)
                    .filter(key -> !wanted.contains(key))
                    .forEach(store::remove);
            throw refusal;
        }
    }

    Bytes presignature(Folder folder, Batch batch, int index) {
        Bytes stored = store.get(folder.batch(batch.name()))
                .orElseThrow(Batches::unknown)
                .value();
        Decoder.versioned(stored.slice(0, 1));
        int each = NewBatch.lengthOfEach(batch.isJoint());
        int start = 1 + index * each;
        return stored.slice(start, start + each);
    }
}
