package org.cloakroom.log.access;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;

/**
 * Rations proofs and the like, so that they take neither all cores nor all threads. Revocations and objections do not
 * come through here.
 */
public final class CostlyWork {
    private static final int MAX_WAITING = 128;
    private static final int MAX_WAITING_OF_ACCOUNT = 64;
    private static final int IDS_PER_UNIT = 128;
    private static final int PATIENCE_SECONDS = 30;

    private final Semaphore cores;
    private final Throttle throttle;
    private final List<Bytes> waiting = new ArrayList<>();

    public CostlyWork(int concurrent, Throttle throttle) {
        this.cores = new Semaphore(concurrent, true);
        this.throttle = throttle;
    }

    /** A login counts as one unit of work, and so do this many ids that are drawn, listed or exported. */
    public static int weightOf(int ids) {
        return 1 + ids / IDS_PER_UNIT;
    }

    /** @param afterWaiting repeats the cheap checks, if the work had to wait its turn */
    public <T> T run(Signer signer, int weight, Runnable afterWaiting, Supplier<T> work) {
        throttle.count(signer, weight);
        return inTurn(signer.account(), afterWaiting, work);
    }

    /** For a write that leaves no record, so that no quota of records bounds it. */
    public void count(Signer signer, int weight) {
        throttle.count(signer, weight);
    }

    /** For a caller whom only the work itself identifies. Nothing is counted, or a stranger could use up a neighbour's share. */
    public <T> T runFor(String address, Supplier<T> work) {
        return inTurn(Bytes.utf8(address), () -> {}, work);
    }

    private <T> T inTurn(Bytes client, Runnable afterWaiting, Supplier<T> work) {
        boolean waited = acquire(client);
        try {
            if (waited) {
                afterWaiting.run();
            }
            return work.get();
        } finally {
            cores.release();
        }
    }

    private boolean acquire(Bytes account) {
        try {
            if (cores.tryAcquire(0, TimeUnit.SECONDS)) {
                return false;
            }
            queue(account);
            try {
                if (cores.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                    return true;
                }
            } finally {
                leave(account);
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        throw busy();
    }

    private synchronized void queue(Bytes account) {
        if (Collections.frequency(waiting, account) >= MAX_WAITING_OF_ACCOUNT) {
            throw Code.RATE.forSeconds(1, "Too many of your requests are waiting.");
        }
        if (waiting.size() >= MAX_WAITING) {
            throw busy();
        }
        waiting.add(account);
    }

    private synchronized void leave(Bytes account) {
        waiting.remove(account);
    }

    private static Refusal busy() {
        return Code.UNAVAILABLE.forSeconds(1, "The log is busy. Try again.");
    }
}
