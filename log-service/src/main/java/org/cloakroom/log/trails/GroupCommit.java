package org.cloakroom.log.trails;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.cloakroom.log.trails.Ledger.Submission;

/** Lets one of a node's requests at a time commit to a realm, for all that are waiting. */
final class GroupCommit {
    private static final int MAX_BATCH = 64;

    private final Ledger ledger;
    private final BlockingQueue<Submission> waiting = new LinkedBlockingQueue<>();
    private final Lock turn = new ReentrantLock(true);

    GroupCommit(Ledger ledger) {
        this.ledger = ledger;
    }

    Ledger ledger() {
        return ledger;
    }

    Recorded append(Entry entry) {
        Submission own = new Submission(entry);
        waiting.add(own);
        try {
            inTurn(() -> {
                while (!own.outcome().isDone()) {
                    commitWaiting();
                }
            });
            return own.outcome().join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        } finally {
            waiting.remove(own);
        }
    }

    /** Only spares this node from racing itself. */
    void inTurn(Runnable change) {
        try {
            if (!turn.tryLock(Retries.PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw Retries.busy();
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw Retries.busy();
        }
        try {
            change.run();
        } finally {
            turn.unlock();
        }
    }

    private void commitWaiting() {
        List<Submission> batch = new ArrayList<>();
        waiting.drainTo(batch, MAX_BATCH);
        try {
            while (!batch.isEmpty()) {
                // A large batch takes longest to check, and could lose to another node's small ones for ever.
                Retries.until(lost -> ledger.tryCommit(batch.subList(0, Math.max(1, batch.size() / (1 + lost / 2)))));
                batch.removeIf(submission -> submission.outcome().isDone());
            }
        } catch (RuntimeException failure) {
            batch.forEach(submission -> submission.outcome().completeExceptionally(failure));
        } finally {
            // After an Error, so that nobody waits for what is in no queue.
            batch.forEach(submission -> submission.outcome().completeExceptionally(Retries.busy()));
        }
    }
}
