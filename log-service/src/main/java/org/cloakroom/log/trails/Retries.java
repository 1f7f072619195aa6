package org.cloakroom.log.trails;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.refusal.Refusal;

/** Repeats a change for as long as other nodes get theirs in first. */
final class Retries {
    static final int PATIENCE_SECONDS = 20;

    /** Short, and no longer for who has lost often, so that a busy node cannot starve the others. */
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(4);

    private Retries() {}

    /** @param attempt is told how many have failed before it */
    static void until(IntPredicate attempt) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        for (int lost = 0; !attempt.test(lost); lost++) {
            if (System.nanoTime() - deadline > 0) {
                throw busy();
            }
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_PAUSE_NANOS));
        }
    }

    static Refusal busy() {
        return Code.UNAVAILABLE.forSeconds(1, "The log is busy. Try again.");
    }
}
