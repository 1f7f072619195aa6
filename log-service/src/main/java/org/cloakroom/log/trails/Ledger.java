package org.cloakroom.log.trails;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.log.store.Store;

/**
 * Keeps one realm's trees in step. Records are committed to the realm's document, and then <em>settled</em>: copied to
 * their owners' documents. The realm's document says from where on that may not have happened, so any node can finish it,
 * and a reader adds what is missing in memory. Thread-safe.
 */
final class Ledger {
    /** Every commit reads the unsettled records, so they must not pile up. */
    private static final int MAX_UNSETTLED = 256;

    record Submission(Entry entry, CompletableFuture<Recorded> outcome) {
        Submission(Entry entry) {
            this(entry, new CompletableFuture<>());
        }
    }

    private final Store store;
    private final RealmId realm;
    private final InstantSource clock;

    /** How far this node has settled. The realm's document learns it with its next change. */
    private final AtomicLong settled = new AtomicLong();

    Ledger(Store store, RealmId realm, InstantSource clock) {
        this.store = store;
        this.realm = realm;
        this.clock = clock;
    }

    RealmTree realm() {
        // Read first, so that it cannot be past the document's end.
        long known = settled.get();
        RealmTree tree = RealmTree.load(store, realm);
        tree.setSettled(Math.max(tree.settled(), known));
        return tree;
    }

    OwnerTree owner(Owner owner) {
        return caughtUp(owner, realm().unsettled());
    }

    /** The owner's document as it is. */
    OwnerTree stored(Owner owner) {
        OwnerTree tree = OwnerTree.load(store, realm, owner);
        tree.forget(now());
        return tree;
    }

    /**
     * Gives every submission its outcome, with one write for the realm and one for each owner. Returns false, with no
     * outcome given, if another node changed the realm meanwhile: what was decided here held only for the state before.
     */
    boolean tryCommit(List<Submission> batch) {
        RealmTree tree = realm();
        if (tree.size() - tree.settled() > MAX_UNSETTLED) {
            settle(tree);
        }
        tree.flush();
        long before = tree.size();
        Map<Owner, List<RealmTree.Leaf>> unsettled = tree.unsettled();
        Map<Owner, OwnerTree> drafts = new HashMap<>();
        List<Runnable> answers = new ArrayList<>();
        for (Submission submission : batch) {
            try {
                OwnerTree draft =
                        drafts.computeIfAbsent(submission.entry.record().owner(), owner -> caughtUp(owner, unsettled));
                Recorded recorded = new Recorded(add(submission.entry, tree, draft), draft);
                answers.add(() -> submission.outcome.complete(recorded));
            } catch (RuntimeException refused) {
                answers.add(() -> submission.outcome.completeExceptionally(refused));
            }
        }
        if (tree.size() > before && !tree.save()) {
            return false;
        }
        settle(tree);
        answers.forEach(Runnable::run);
        return true;
    }

    /** @param tree must hold only committed records */
    void settle(RealmTree tree) {
        tree.unsettled()
                .forEach((owner, leaves) -> Retries.until(lost -> {
                    OwnerTree trail = stored(owner);
                    if (!trail.follow(leaves)) {
                        return true;
                    }
                    trail.flush();
                    return trail.save();
                }));
        tree.setSettled(tree.size());
        settled.accumulateAndGet(tree.size(), Math::max);
    }

    /** Returns when the entry first arrived. */
    private long add(Entry entry, RealmTree tree, OwnerTree draft) {
        Optional<Mark> earlier = entry.mark().flatMap(draft::earlier);
        if (earlier.isPresent()) {
            return earlier.get().time();
        }
        entry.mark().ifPresent(mark -> draft.requireRoomFor(mark, entry.limit()));
        long now = entry.mark().map(Mark::time).orElseGet(this::now);
        draft.follow(List.of(tree.append(entry.record(), entry.mark(), now)));
        return now;
    }

    private OwnerTree caughtUp(Owner owner, Map<Owner, List<RealmTree.Leaf>> unsettled) {
        OwnerTree tree = stored(owner);
        tree.follow(unsettled.getOrDefault(owner, List.of()));
        tree.forget(now());
        return tree;
    }

    private long now() {
        return clock.instant().getEpochSecond();
    }
}
