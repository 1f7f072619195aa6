package org.cloakroom.log.realms;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs one issuer's refreshes on a thread of its own, so that an issuer that hangs holds up no other. */
final class Refresher {
    private final Runnable refresh;
    private final long gapNanos;
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(1, task -> {
        Thread daemon = Executors.defaultThreadFactory().newThread(task);
        daemon.setDaemon(true);
        return daemon;
    });
    private @Nullable Future<?> next;
    private long allowedAt = System.nanoTime();

    /** @param gap the least time between two early refreshes, which strangers can ask for */
    Refresher(Runnable refresh, Duration gap) {
        this.refresh = refresh;
        this.gapNanos = gap.toNanos();
        // For requests that are still being answered while the log stops.
        thread.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A refresh reports its own failures.
    void repeat(Duration every) {
        thread.scheduleWithFixedDelay(refresh, 0, every.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** A refresh that has not begun yet, so it will find all that is published now. Callers share it. */
    synchronized Future<?> early() {
        if (next == null) {
            next = thread.schedule(
                    () -> {
                        begin();
                        refresh.run();
                    },
                    allowedAt - System.nanoTime(),
                    TimeUnit.NANOSECONDS);
        }
        return next;
    }

    /** Without an interrupt, which would close whatever file the store is reading. */
    void stop() {
        thread.shutdown();
    }

    private synchronized void begin() {
        next = null;
        allowedAt = System.nanoTime() + gapNanos;
    }
}
