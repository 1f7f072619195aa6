package org.cloakroom.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.adapter.HolderOfKeyBodies.LARGE_AT_ONCE;
import static org.cloakroom.adapter.HolderOfKeyBodies.MAX_BYTES;
import static org.cloakroom.adapter.HolderOfKeyBodies.ORDINARY_BYTES;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class HolderOfKeyBodiesTest {
    private static final Reply DONE = Reply.seeOther("/", null);

    private final HolderOfKeyBodies bodies = new HolderOfKeyBodies();
    private final Semaphore goOn = new Semaphore(0);

    @AfterEach
    void letAllGo() {
        goOn.release(100);
    }

    @Test
    void slowSendersKeepOutOnlyLargeBodiesAndOnlyWhileTheyStay() throws Exception {
        List<FutureTask<Reply>> slow = new ArrayList<>();
        for (int i = 0; i < LARGE_AT_ONCE; i++) {
            slow.add(runUntilItWaits(
                    () -> post(new SequenceInputStream(form(ORDINARY_BYTES + 1), stalled()), form -> DONE)));
        }

        assertThatThrownBy(() -> post(form(ORDINARY_BYTES + 1), form -> DONE)).hasMessageContaining("at once");
        assertThat(post(form(ORDINARY_BYTES), form -> DONE)).isSameAs(DONE);

        letAllGo();
        slow.forEach(sender -> assertThatThrownBy(sender::get).hasMessageContaining("hung up"));
        assertThat(post(form(MAX_BYTES), form -> DONE)).isSameAs(DONE);
    }

    @Test
    void aMebibyteIsInWorkAtOnceAndTheRestWaits() throws Exception {
        FutureTask<Reply> first = runUntilItWaits(() -> post(form(MAX_BYTES - 100), form -> {
            goOn.acquireUninterruptibly();
            throw Attempts.unknown();
        }));
        assertThat(post(form(100), form -> DONE)).isSameAs(DONE);

        FutureTask<Reply> second = runUntilItWaits(() -> post(form(101), form -> DONE));
        assertThat(second).isNotDone();

        letAllGo();
        assertThatThrownBy(first::get).hasMessageContaining("used up");
        assertThat(second.get()).isSameAs(DONE);
    }

    private Reply post(InputStream body, HolderOfKeyBodies.Step step) throws IOException, SignOnRefusedException {
        Object request = Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {WebRequest.class},
                (proxy, method, arguments) -> method.getName().equals("body") ? body : "POST");
        return bodies.withForm((WebRequest) request, step);
    }

    private static InputStream form(int length) {
        return new ByteArrayInputStream(("a=" + "x".repeat(length - 2)).getBytes(UTF_8));
    }

    private InputStream stalled() {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                goOn.acquireUninterruptibly();
                throw new IOException("hung up");
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return read();
            }
        };
    }

    private static FutureTask<Reply> runUntilItWaits(Callable<Reply> request) throws InterruptedException {
        FutureTask<Reply> task = new FutureTask<>(request);
        Thread thread = new Thread(task);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
            Thread.sleep(5);
        }
        return task;
    }
}
