package org.cloakroom.log.store;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Each call goes to the next of three nodes. */
class ClusterContractTest extends StoreContract {
    private static TestCluster cluster;

    private final AtomicInteger calls = new AtomicInteger();

    @BeforeAll
    static void start(@TempDir Path root) throws Exception {
        Timing patient = new Timing(TestCluster.QUICK.beat(), Duration.ofSeconds(30));
        cluster = new TestCluster(root, TestCluster.newKeyStore(root.resolve("cluster.p12")), patient);
        cluster.serve(1, 2, 3);
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Override
    Store store() {
        return cluster.node(calls.getAndIncrement() % 3 + 1);
    }
}
