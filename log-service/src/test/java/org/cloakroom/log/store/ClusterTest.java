package org.cloakroom.log.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.log.store.StoreContract.ONE;
import static org.cloakroom.log.store.StoreContract.TWO;
import static org.cloakroom.log.store.StoreContract.keys;
import static org.cloakroom.log.store.StoreContract.put;
import static org.cloakroom.log.store.StoreContract.version;
import static org.cloakroom.log.store.TestCluster.PASSWORD;
import static org.cloakroom.log.store.TestCluster.await;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.store.TestCluster.Settings;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterTest {
    private static Path keyStore;

    @TempDir
    Path root;

    private TestCluster cluster;

    @BeforeAll
    static void makeKey(@TempDir Path folder) throws Exception {
        keyStore = TestCluster.newKeyStore(folder.resolve("cluster.p12"));
    }

    @BeforeEach
    void prepare() throws IOException {
        cluster = new TestCluster(root, keyStore, TestCluster.QUICK);
    }

    @AfterEach
    void stop() {
        cluster.close();
    }

    @Test
    void theMinorityRefusesWhileTheMajorityGoesOn() {
        startWithOldValues();
        Store minority = cluster.node(3);
        long old = version(minority, "changed");

        cluster.isolate(3);
        writeNewValues(cluster.node(1));

        // It has not noticed yet.
        assertThatThrownBy(() -> minority.compareAndSet("changed", old, Bytes.utf8("lost")))
                .isInstanceOf(StoreUnavailableException.class);
        await("the minority notices", () -> !minority.isWritable());
        assertRefuses(3);

        cluster.heal();
        cluster.awaitServing(1, 2, 3);
        assertNewValues(3);
        assertThat(minority.compareAndSet("changed", old, ONE)).isFalse();
    }

    @Test
    void aNodeThatIsCutOffDoesNotReadItsOwnCopy() {
        startWithOldValues();
        cluster.isolate(3);
        writeNewValues(cluster.node(1));

        assertThatThrownBy(() -> cluster.node(3).get("changed")).isInstanceOf(StoreUnavailableException.class);
    }

    @Test
    void aColdStartWithTheStaleNodeFirstBringsNothingBack() {
        startWithOldValues();
        cluster.stop(3);
        writeNewValues(cluster.node(1));
        cluster.stop(1, 2);

        cluster.start(3);
        assertRefuses(3);

        cluster.start(2);
        cluster.awaitServing(2, 3);
        assertNewValues(3);

        cluster.stop(2);
        await("the last node notices", () -> !cluster.node(3).isWritable());
        cluster.start(1);
        cluster.awaitServing(1, 3);
        assertNewValues(1);
    }

    @Test
    void aNodeCatchesUpOnKeysThatNobodyReads() {
        cluster.serve(1, 2, 3);
        cluster.stop(3);
        put(cluster.node(1), "missed", Bytes.utf8("what node 3 missed"));

        cluster.start(3);

        await("node 3 has it", () -> filesHold(3, "what node 3 missed"));
    }

    @Test
    void aNewClusterWaitsForAllMembers() {
        cluster.start(1, 2);
        assertRefuses(1, 2);

        cluster.start(3);
        cluster.awaitServing(1, 2, 3);
    }

    @Test
    void anEmptiedNodeVotesOnlyOnceItHasCopiedFromBothOthers() {
        startWithOldValues();
        cluster.stop(3);
        writeNewValues(cluster.node(1));
        cluster.stop(1, 2);
        cluster.wipe(2);

        cluster.start(2, 3);
        assertRefuses(2, 3);

        cluster.start(1);
        await("node 2 serves", cluster.node(2)::isWritable);
        assertThat(filesHold(2, "two")).isTrue();
        cluster.stop(1);
        cluster.awaitServing(2, 3);
        assertNewValues(3);
    }

    @Test
    void twoEmptiedNodesDoNotOutvoteTheOneWithData() {
        startWithOldValues();
        cluster.stop(2, 3);
        cluster.wipe(2);
        cluster.wipe(3);

        cluster.start(2, 3);

        assertRefuses(1, 2, 3);
    }

    @Test
    void aFolderFromThePastIsFoundOut() throws IOException {
        startWithOldValues();
        cluster.stop(2);
        TestCluster.copy(cluster.folder(2), root.resolve("snapshot"));
        cluster.serve(2);
        put(cluster.node(2), "later", ONE);
        cluster.letBeatsPass();
        cluster.stop(3);
        writeNewValues(cluster.node(2));
        cluster.stop(1, 2);
        cluster.wipe(2);
        TestCluster.copy(root.resolve("snapshot"), cluster.folder(2));

        cluster.start(3, 2);
        assertRefuses(2, 3);

        cluster.start(1);
        cluster.awaitServing(1, 2, 3);
        cluster.stop(1);
        assertThat(cluster.node(2).get("changed").map(Store.Entry::value)).contains(TWO);
        assertThat(cluster.node(2).get("removed")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFolderFromBeforeARestoreNeitherStopsNorChangesTheNewCluster(boolean reachable) throws IOException {
        startWithOldValues();
        for (int beats = 0; beats < 4; beats++) {
            put(cluster.node(3), "changed", ONE);
            cluster.letBeatsPass();
        }
        cluster.stop(1, 2, 3);
        Files.move(cluster.folder(3), root.resolve("survivor"));
        cluster.wipe(1);
        cluster.wipe(2);
        cluster.serve(1, 2, 3);
        writeNewValues(cluster.node(1));
        cluster.stop(3);
        cluster.wipe(3);
        Files.move(root.resolve("survivor"), cluster.folder(3));
        if (!reachable) {
            cluster.link(1, 3).cut();
            cluster.link(2, 3).cut();
        }

        cluster.start(3);

        assertRefuses(3);
        assertNewValues(1);
        assertNewValues(2);
    }

    @Test
    void aNodeOfAnotherClusterGetsNoVote() {
        cluster.serve(1, 2, 3);
        long own = statusOf(1, keyStore).cluster();
        Network network = Network.of(cluster.settings(3), TestCluster.QUICK);

        for (long other : List.of(Standing.NO_CLUSTER, own ^ 1)) {
            try (RemotePeer first = new RemotePeer(network, 1, () -> other)) {
                assertThatThrownBy(() -> first.prepare("key", new Ballot(9, 1)))
                        .hasMessageContaining("different clusters");
            }
        }
    }

    @Test
    void aFolderServesOnlyInItsOwnSeat() throws IOException {
        cluster.start(1);
        cluster.stop(1);
        TestCluster.copy(cluster.folder(1), cluster.folder(2));

        assertThatThrownBy(() -> cluster.start(2)).hasMessageContaining("belongs to node 1 of 3");
        assertThatThrownBy(() -> InfinispanStore.open(cluster.folder(1))).hasMessageContaining("those of a node alone");
    }

    @Test
    void aNodeListedUnderTwoNamesCountsOnce() {
        cluster.start(2);
        List<String> members = cluster.settings(1).members();
        String alsoNode2 = "127.0.0.1:" + cluster.link(3, 2).port();

        Network network = Network.of(
                new Settings(List.of(members.get(0), members.get(1), alsoNode2), 1, keyStore, PASSWORD),
                TestCluster.QUICK);
        try (RemotePeer second = new RemotePeer(network, 2, () -> Standing.NO_CLUSTER);
                RemotePeer third = new RemotePeer(network, 3, () -> Standing.NO_CLUSTER)) {
            assertThat(second.status().complete()).isFalse();
            assertThatThrownBy(third::status).hasMessageContaining("node 2 of 3 was taken for node 3 of 3");
        }
    }

    @Test
    void onlyHoldersOfTheKeyAreHeardOrBelieved() throws Exception {
        Path stranger = TestCluster.newKeyStore(root.resolve("stranger.p12"));
        // The stranger trusts the cluster, so that any refusal is the cluster's.
        KeyStore trusting = KeyStore.getInstance(stranger.toFile(), PASSWORD.toCharArray());
        trusting.setCertificateEntry(
                "cluster",
                KeyStore.getInstance(keyStore.toFile(), PASSWORD.toCharArray()).getCertificate("mykey"));
        try (OutputStream out = Files.newOutputStream(stranger)) {
            trusting.store(out, PASSWORD.toCharArray());
        }
        cluster.start(1);
        cluster.start(new Settings(cluster.settings(2).members(), 2, stranger, PASSWORD));

        assertThat(statusOf(1, keyStore).voting()).isFalse();
        assertThatThrownBy(() -> statusOf(1, stranger)).isInstanceOf(StoreUnavailableException.class);
        assertThatThrownBy(() -> statusOf(2, keyStore)).hasMessageContaining("SSLHandshakeException");
    }

    @Test
    void theNetworkSeesNeitherKeysNorValues() {
        cluster.serve(1, 2, 3);
        cluster.stop(3);
        ByteArrayOutputStream traffic = cluster.link(1, 2).tap();

        put(cluster.node(1), "secret key", Bytes.utf8("secret value".repeat(5000)));

        assertThat(traffic.toString(ISO_8859_1)).hasSizeGreaterThan(60_000).doesNotContain("secret");
    }

    private Peer.Status statusOf(int node, Path callersKeyStore) {
        Settings caller = new Settings(cluster.settings(3).members(), 3, callersKeyStore, PASSWORD);
        try (RemotePeer peer = new RemotePeer(Network.of(caller, TestCluster.QUICK), node, () -> Standing.NO_CLUSTER)) {
            return peer.status();
        }
    }

    private void startWithOldValues() {
        cluster.serve(1, 2, 3);
        put(cluster.node(3), "changed", ONE);
        put(cluster.node(3), "removed", ONE);
    }

    private static void writeNewValues(Store store) {
        put(store, "changed", TWO);
        put(store, "added", TWO);
        store.remove("removed");
    }

    private void assertNewValues(int node) {
        Store store = cluster.node(node);
        assertThat(keys(store, "")).containsExactlyInAnyOrder("changed", "added");
        assertThat(store.get("changed").map(Store.Entry::value)).contains(TWO);
        assertThat(store.get("removed")).isEmpty();
    }

    private void assertRefuses(int... nodes) {
        cluster.letBeatsPass();
        for (int node : nodes) {
            Store store = cluster.node(node);
            assertThat(store.isWritable()).isFalse();
            assertThatThrownBy(() -> store.get("changed")).isInstanceOf(StoreUnavailableException.class);
            assertThatThrownBy(() -> store.compareAndSet("new", Store.ABSENT, ONE))
                    .isInstanceOf(StoreUnavailableException.class);
            assertThatThrownBy(() -> store.remove("changed")).isInstanceOf(StoreUnavailableException.class);
            assertThatThrownBy(() -> keys(store, "")).isInstanceOf(StoreUnavailableException.class);
        }
    }

    private boolean filesHold(int node, String text) {
        try (Stream<Path> files = Files.list(cluster.folder(node).resolve("log/data"))) {
            for (Path file : files.toList()) {
                if (Files.readString(file, ISO_8859_1).contains(text)) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
