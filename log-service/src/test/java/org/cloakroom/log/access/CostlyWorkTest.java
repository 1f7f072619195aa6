package org.cloakroom.log.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.InstantSource;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Claim;
import org.cloakroom.log.refusal.Refusal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class CostlyWorkTest {
    private final CostlyWork costly = new CostlyWork(1, new Throttle(1000, InstantSource.system()));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletableFuture<String> running = new CompletableFuture<>();
    private final CompletableFuture<String> finished = new CompletableFuture<>();
    private final BlockingQueue<String> outcomes = new LinkedBlockingQueue<>();

    @AfterEach
    void stop() {
        finished.complete("done");
        threads.shutdown();
    }

    @Test
    @Timeout(60)
    void theQueueIsBoundedForOneAccountAndForAll() throws InterruptedException {
        threads.execute(() -> costly.run(signer("first"), 1, () -> {}, () -> {
            running.complete("running");
            return finished.join();
        }));
        running.join();

        ask("greedy", 65);
        assertThat(outcomes.take()).isEqualTo("rate");
        ask("second", 33);
        ask("third", 32);
        assertThat(outcomes.take()).isEqualTo("unavailable");

        finished.complete("done");
        for (int waiting = 0; waiting < 128; waiting++) {
            assertThat(outcomes.take()).isEqualTo("checked again");
        }
    }

    private void ask(String account, int times) {
        for (int i = 0; i < times; i++) {
            threads.execute(() -> {
                try {
                    costly.run(signer(account), 1, () -> outcomes.add("checked again"), () -> "done");
                } catch (Refusal refusal) {
                    outcomes.add(refusal.code().id());
                }
            });
        }
    }

    private static Signer signer(String account) {
        return new Signer(new Claim(Bytes.utf8(account), Bytes.EMPTY, 0, Bytes.EMPTY), Bytes.EMPTY, "");
    }
}
