package org.cloakroom.log.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.infinispan.commons.util.Util;

/** Three real nodes in this process, with a link that can be cut from each to each. */
public final class TestCluster implements AutoCloseable {
    record Settings(List<String> members, int node, Path keyStore, String keyStorePassword)
            implements StoreConfig.Cluster {
        @Override
        public Optional<String> bind() {
            return Optional.empty();
        }
    }

    static final String PASSWORD = "for-tests-only";
    static final Timing QUICK = new Timing(Duration.ofMillis(25), Duration.ofSeconds(2));

    private static final List<Integer> NODES = List.of(1, 2, 3);

    private final Path root;
    private final Path keyStore;
    private final Timing timing;
    private final Map<Integer, Integer> ports = new HashMap<>();
    private final Map<List<Integer>, Link> links = new HashMap<>();
    private final Map<Integer, InfinispanStore> running = new HashMap<>();

    TestCluster(Path root, Path keyStore, Timing timing) throws IOException {
        this.root = root;
        this.keyStore = keyStore;
        this.timing = timing;
        List<ServerSocket> reserved = new ArrayList<>();
        for (int to : NODES) {
            reserved.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
            ports.put(to, reserved.get(to - 1).getLocalPort());
            for (int from : NODES) {
                links.put(List.of(from, to), new Link(ports.get(to)));
            }
        }
        reserved.forEach(Util::close);
    }

    public static TestCluster serving(Path root) throws Exception {
        TestCluster cluster = new TestCluster(root, newKeyStore(root.resolve("cluster.p12")), QUICK);
        cluster.serve(1, 2, 3);
        return cluster;
    }

    /** As the manual says. */
    static Path newKeyStore(Path file) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of("-genkeypair -keyalg EC -groupname secp256r1 -dname CN=log -validity 3650".split(" ")));
        command.addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
        Process keytool = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(keytool.waitFor()).isZero();
        return file;
    }

    static void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as(what).isPositive();
            LockSupport.parkNanos(10_000_000);
        }
    }

    static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
    }

    Path folder(int node) {
        return root.resolve("node-" + node);
    }

    Link link(int from, int to) {
        return links.get(List.of(from, to));
    }

    Settings settings(int node) {
        List<String> members = NODES.stream()
                .map(to -> "127.0.0.1:"
                        + (to == node ? ports.get(to) : link(node, to).port()))
                .toList();
        return new Settings(members, node, keyStore, PASSWORD);
    }

    public InfinispanStore node(int node) {
        return running.get(node);
    }

    void start(int... nodes) {
        IntStream.of(nodes).forEach(node -> start(settings(node)));
    }

    void start(Settings settings) {
        running.put(settings.node(), InfinispanStore.open(folder(settings.node()), Network.of(settings, timing)));
    }

    void serve(int... nodes) {
        start(nodes);
        awaitServing(nodes);
    }

    /** Until each of them has heard that the others among them vote, so that any majority of them can go on. */
    void awaitServing(int... nodes) {
        IntStream.of(nodes).forEach(node -> await("node " + node + " serves", node(node)::isWritable));
        letBeatsPass();
    }

    /** For showing that something does not happen. */
    void letBeatsPass() {
        long end = System.nanoTime() + timing.beat().multipliedBy(12).toNanos();
        await("time passes", () -> System.nanoTime() - end > 0);
    }

    public void stop(int... nodes) {
        IntStream.of(nodes).forEach(node -> running.remove(node).close());
    }

    void wipe(int node) {
        Util.recursiveFileRemove(folder(node));
    }

    void isolate(int node) {
        for (int other : NODES) {
            link(node, other).cut();
            link(other, node).cut();
        }
    }

    void heal() {
        links.values().forEach(Link::mend);
    }

    @Override
    public void close() {
        running.values().forEach(InfinispanStore::close);
        links.values().forEach(Link::close);
    }
}
