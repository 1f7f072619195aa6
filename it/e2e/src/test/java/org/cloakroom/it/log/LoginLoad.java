package org.cloakroom.it.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Frontier;
import org.cloakroom.core.log.Head;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedDevice.Slot;

/** One device that logs in without pause, and remembers what the log has acknowledged. */
public final class LoginLoad {
    private static final int PRESIGNATURES = 12;
    private static final int LOGINS_BEFORE_A_KILL = 20;

    private final TestDevice device;
    private final Map<Slot, Bytes> proofs = new ConcurrentHashMap<>();
    private final Queue<Head> acknowledged = new ConcurrentLinkedQueue<>();
    private final Queue<Slot> signed = new ConcurrentLinkedQueue<>();

    public LoginLoad(LogProcess log) {
        device = TestDevice.enrolled(log, PRESIGNATURES);
        device.addPasswords(1);
    }

    /** Logs in with passwords and passkeys at all these nodes, and kills the victims in the middle of it. */
    public void runAndKill(List<LogProcess> nodes, List<LogProcess> victims) {
        List<Slot> slots = List.of(prove(), prove(), prove());
        AtomicBoolean running = new AtomicBoolean(true);
        AtomicBoolean warm = new AtomicBoolean();
        AtomicInteger turn = new AtomicInteger();
        List<Consumer<LogProcess>> clients = List.of(this::usePassword, this::usePassword, node -> {
            if (warm.get()) {
                usePasskey(node, slots.get(turn.getAndIncrement() / nodes.size() % slots.size()));
            } else {
                usePassword(node);
            }
        });
        ExecutorService pool = Executors.newCachedThreadPool();
        List<CompletableFuture<Void>> runs = new ArrayList<>();
        for (LogProcess node : nodes) {
            clients.forEach(client -> runs.add(CompletableFuture.runAsync(
                    () -> {
                        while (running.get() && node.isAlive()) {
                            client.accept(node);
                        }
                    },
                    pool)));
        }
        try {
            awaitMore(acknowledged, LOGINS_BEFORE_A_KILL, runs);
            warm.set(true);
            awaitMore(signed, 1, runs);
            victims.parallelStream().forEach(LogProcess::kill);
            if (victims.size() < nodes.size()) {
                awaitMore(acknowledged, LOGINS_BEFORE_A_KILL, runs);
            }
        } finally {
            running.set(false);
            pool.shutdown();
            runs.forEach(CompletableFuture::join);
        }
    }

    public void assertRefusedBy(LogProcess node) {
        Reply reply = TestDevice.wireTo(node.url()).apply(passwordCall());
        assertThat(reply.code()).isEqualTo("unavailable");
    }

    /** Each head that the log ever gave out is part of the history at this node, and no presignature signs again. */
    public void assertNothingLostAt(LogProcess node) {
        device.wire = TestDevice.wireTo(node.url());
        proofs.keySet().forEach(slot -> assertThat(usePasskey(node, slot)).isIn("ok", "presignature"));
        assertThat(signed).doesNotHaveDuplicates();
        assertThat(device.kinds()).filteredOn(Kind.PASSKEY_LOGIN::equals).hasSize(proofs.size());

        List<Bytes> roots = roots();
        assertThat(acknowledged).extracting(Head::size).doesNotHaveDuplicates();
        acknowledged.forEach(
                head -> assertThat(roots).element((int) head.size() - 1).isEqualTo(head.root()));
    }

    private List<Bytes> roots() {
        List<Bytes> roots = new ArrayList<>();
        Frontier tree = Frontier.EMPTY;
        JsonNode page;
        do {
            page = device.get("/v1/records?from=" + tree.size()).ok().json().required("records");
            for (JsonNode record : page) {
                tree = tree.plus(
                        record.required("time").asLong(),
                        Reply.bytes(record.required("content")).sha256());
                roots.add(tree.root());
            }
        } while (!page.isEmpty());
        return roots;
    }

    private Slot prove() {
        Slot slot = device.unspent.remove();
        proofs.put(slot, device.passkeyMessage(device.passkeyLogin("bank.example", slot), slot));
        return slot;
    }

    private Call passwordCall() {
        return device.passwordCall(device.passwordLogin(0).request());
    }

    private void usePassword(LogProcess node) {
        assertThat(send(node, passwordCall())).isIn("ok", "unavailable");
    }

    private String usePasskey(LogProcess node, Slot slot) {
        String code = send(node, device.sign("POST", "/v1/passkeys/login", proofs.get(slot)));
        assertThat(code).isIn("ok", "presignature", "unavailable");
        if (code.equals("ok")) {
            signed.add(slot);
        }
        return code;
    }

    private String send(LogProcess node, Call call) {
        try {
            Reply reply = TestDevice.wireTo(node.url()).apply(call);
            if (reply.code().equals("ok")) {
                acknowledged.add(reply.head());
            }
            return reply.code();
        } catch (UncheckedIOException killed) {
            return "unavailable";
        }
    }

    private static void awaitMore(Queue<?> results, int more, List<CompletableFuture<Void>> runs) {
        int target = results.size() + more;
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(2))
                .failFast(() -> runs.stream().anyMatch(CompletableFuture::isCompletedExceptionally))
                .until(() -> results.size() >= target);
    }
}
