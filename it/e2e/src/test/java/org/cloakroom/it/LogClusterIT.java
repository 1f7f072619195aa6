package org.cloakroom.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.cli.process.Children;
import org.cloakroom.cli.process.Loopback;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.testing.TestCodes;
import org.cloakroom.it.harness.AtOnce;
import org.cloakroom.it.harness.FreePort;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.log.LogProcess;
import org.cloakroom.it.log.LoginLoad;
import org.cloakroom.it.log.TestDevice;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedCodes;
import org.cloakroom.log.testing.SimulatedDevice.Slot;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real log processes that are killed while they work. */
class LogClusterIT {
    private static final String CLUSTER = "cloakroom.log.store.cluster.";
    private static final String PASSWORD = "throwaway";
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static LiveRealm realm;

    @TempDir
    Path folder;

    private final List<LogProcess> processes = new ArrayList<>();

    @BeforeAll
    static void makeTheRealm() {
        realm = LiveRealm.withoutCloakroom();
    }

    @AfterEach
    void killWhatIsLeft() {
        processes.forEach(LogProcess::close);
    }

    @Test
    void aLogAloneOutlivesAKillAndMovesToACluster() throws Exception {
        LogProcess log = log("alone").start();
        assertFiftyUsesGiveOneSignature(List.of(log));
        LoginLoad load = new LoginLoad(log);

        load.runAndKill(List.of(log), List.of(log));

        load.assertNothingLostAt(log.start());

        TestDevice device = TestDevice.enrolled(log, 1);
        String backup = folder.resolve("log.backup").toString();
        assertThat(log.stop().run("backup", backup).status()).isZero();
        List<LogProcess> nodes = cluster();
        nodes.get(1).launch();
        nodes.get(2).launch();
        LogProcess.Run restore = nodes.get(0).run("restore", backup);
        assertThat(restore.status()).as(restore.output()).isZero();
        device.wire = TestDevice.wireTo(nodes.get(0).start().url());
        assertThat(device.get("/v1/records?from=0").code()).isEqualTo("suspended");
    }

    @Test
    void threeNodesOutliveTheLossOfOneAndAKillOfAll() throws Exception {
        List<LogProcess> nodes = cluster();
        nodes.forEach(LogProcess::launch);
        nodes.forEach(LogProcess::awaitReady);
        LogProcess first = nodes.get(0);
        LogProcess second = nodes.get(1);
        LogProcess stale = nodes.get(2);
        assertFiftyUsesGiveOneSignature(nodes);
        assertFiftyUsesGiveOneCode(nodes);
        LoginLoad load = new LoginLoad(first);

        load.runAndKill(nodes, List.of(stale));
        load.assertNothingLostAt(second);

        load.runAndKill(List.of(first, second), List.of(first, second));
        stale.launch();
        await().atMost(PATIENCE).until(() -> Loopback.isListening(stale.port()));
        load.assertRefusedBy(stale);
        assertThat(stale.isReady()).isFalse();
        second.start();
        load.assertNothingLostAt(stale.awaitReady());

        first.moveTo(folder.resolve("new disk")).start();
        second.kill();
        load.assertNothingLostAt(first);

        stale.kill();
        load.assertRefusedBy(first);
        await().atMost(PATIENCE).until(() -> !first.isReady());
    }

    /** The shares are sent to one node and shifted at the next, and the third prepares. */
    private static void assertFiftyUsesGiveOneCode(List<LogProcess> nodes) {
        TestDevice device = TestDevice.enrolled(nodes.get(0), 1);
        SimulatedCodes codes = new SimulatedCodes(device).add(2);
        device.wire = TestDevice.wireTo(nodes.get(1).url());
        codes.revokeAllBut();
        device.wire = TestDevice.wireTo(nodes.get(2).url());
        SimulatedCodes.Ready ready = codes.prepare();
        long time = codes.now();
        TestCodes.Login login = codes.login(ready, 1, time);
        Bytes request = login.request();

        List<Reply> replies = AtOnce.run(IntStream.range(0, 50)
                .<Callable<Reply>>mapToObj(use -> {
                    Call call = codes.call(ready, request);
                    return () -> TestDevice.wireTo(nodes.get(use % nodes.size()).url())
                            .apply(call);
                })
                .toList());

        assertThat(replies).extracting(Reply::code).isSubsetOf("ok", "preparation", "unavailable");
        assertThat(replies)
                .filteredOn(reply -> reply.code().equals("ok"))
                .extracting(reply -> login.finish(reply.share()))
                .containsExactly(codes.entries.get(1).expected().apply(time));
    }

    /** Five different messages, any two signatures of which would reveal the key. */
    private static void assertFiftyUsesGiveOneSignature(List<LogProcess> nodes) {
        TestDevice device = TestDevice.enrolled(nodes.get(0), 2);
        Slot slot = device.unspent.remove();
        List<Bytes> messages = Stream.generate(
                        () -> device.passkeyMessage(device.passkeyLogin("bank.example", slot), slot))
                .limit(5)
                .toList();
        List<Callable<String>> uses = IntStream.range(0, 50)
                .<Callable<String>>mapToObj(use -> {
                    Call call = device.sign("POST", "/v1/passkeys/login", messages.get(use % messages.size()));
                    String url = nodes.get(use % nodes.size()).url();
                    return () -> TestDevice.wireTo(url).apply(call).code();
                })
                .toList();

        List<String> answers = AtOnce.run(uses);

        // A node turns away what does not fit in its memory.
        assertThat(answers)
                .containsOnlyOnce("ok")
                .contains("presignature")
                .isSubsetOf("ok", "presignature", "unavailable");
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED, Kind.PASSKEY_LOGIN);
    }

    private LogProcess log(String name) {
        LogProcess log = new LogProcess(realm, folder.resolve(name), "cloakroom.log.quota.work-per-minute=100000");
        processes.add(log);
        return log;
    }

    private List<LogProcess> cluster() throws IOException, InterruptedException {
        Path keyStore = newKeyStore();
        String members =
                Stream.generate(() -> "127.0.0.1:" + FreePort.next()).limit(3).collect(joining(","));
        return IntStream.rangeClosed(1, 3)
                .mapToObj(node -> log("node " + node)
                        .set(
                                CLUSTER + "members=" + members,
                                CLUSTER + "node=" + node,
                                CLUSTER + "key-store=" + keyStore,
                                CLUSTER + "key-store-password=" + PASSWORD))
                .toList();
    }

    private Path newKeyStore() throws IOException, InterruptedException {
        Path file = folder.resolve("cluster.p12");
        List<String> keytool = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        keytool.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=log"));
        keytool.addAll(List.of("-storepass", PASSWORD, "-keystore", file.toString()));
        try (Children children = new Children()) {
            children.start("keytool", new ProcessBuilder(keytool), folder.resolve("keytool.log"))
                    .awaitSuccess();
        }
        return file;
    }
}
