package org.cloakroom.log.store;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Background threads that end together. */
final class Threads implements AutoCloseable {
    interface Step {
        void run() throws InterruptedException;
    }

    private static final Logger LOG = Logger.getLogger(Threads.class);
    private static final int CLOSING_SECONDS = 30;

    private final ExecutorService pool;

    Threads(String name) {
        pool = Executors.newCachedThreadPool(named(name));
    }

    static ThreadFactory named(String name) {
        return task -> {
            Thread thread = new Thread(task, "log-store-" + name);
            thread.setDaemon(true);
            return thread;
        };
    }

    static void await(ExecutorService pool) {
        try {
            if (!pool.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS)) {
                LOG.warn("A thread of the store did not end.");
            }
        } catch (InterruptedException hurried) {
            Thread.currentThread().interrupt();
        }
    }

    void run(Runnable task) {
        pool.execute(task);
    }

    void repeat(Step step) {
        run(() -> {
            try {
                while (!isClosed()) {
                    step.run();
                }
            } catch (InterruptedException closing) {
                Thread.currentThread().interrupt();
            }
        });
    }

    boolean isClosed() {
        return pool.isShutdown();
    }

    @Override
    public void close() {
        pool.shutdownNow();
        await(pool);
    }
}
