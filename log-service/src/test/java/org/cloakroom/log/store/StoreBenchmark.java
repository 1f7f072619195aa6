package org.cloakroom.log.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the figures of docs/log-cluster.md. Runs only when named with {@code -Dtest}. */
class StoreBenchmark {
    private static final Bytes DOCUMENT = Bytes.of(new byte[16 * 1024]);
    private static final int PAGES = Integer.getInteger("pages", 32_000);

    @TempDir
    Path folder;

    @Test
    void alone() {
        try (InfinispanStore store = InfinispanStore.open(folder)) {
            readAndWrite("alone", store);
        }
    }

    @Test
    void threeNodes() throws Exception {
        Path keyStore = TestCluster.newKeyStore(folder.resolve("cluster.p12"));
        try (TestCluster cluster = new TestCluster(folder, keyStore, Timing.DEFAULT)) {
            cluster.serve(1, 2, 3);
            readAndWrite("three nodes", cluster.node(1));
        }
    }

    @Test
    void large() {
        Random random = new Random(1);
        try (InfinispanStore store = InfinispanStore.open(folder)) {
            for (int page = 0; page < PAGES; page++) {
                store.compareAndSet("page/" + page, Store.ABSENT, DOCUMENT);
                int pages = page + 1;
                if (pages == PAGES / 8 || pages == PAGES) {
                    time("read one of " + pages, 2000, run -> store.get("page/" + random.nextInt(pages)));
                }
            }
        }
        long start = System.nanoTime();
        try (InfinispanStore store = InfinispanStore.open(folder)) {
            System.out.printf("store: open %.0f ms%n", (System.nanoTime() - start) / 1e6);
            time("list all", 2, run -> assertThat(count(store, "")).isEqualTo(PAGES));
            time("list none", 2, run -> assertThat(count(store, "none/")).isZero());
        }
    }

    private static long count(Store store, String prefix) {
        try (Stream<String> keys = store.keys(prefix)) {
            return keys.count();
        }
    }

    private static void readAndWrite(String name, Store store) {
        time(name + ", read and write", 3000, run -> StoreContract.put(store, "document", DOCUMENT));
        time(name + ", read", 3000, run -> store.get("document"));
    }

    /** The first half of the runs warms up. */
    private static void time(String name, int runs, IntConsumer action) {
        double[] millis = IntStream.range(0, runs)
                .mapToDouble(run -> {
                    long start = System.nanoTime();
                    action.accept(run);
                    return (System.nanoTime() - start) / 1e6;
                })
                .skip(runs / 2)
                .sorted()
                .toArray();
        System.out.printf(
                "store: %s: median %.2f ms, 99th percentile %.2f ms%n",
                name, millis[millis.length / 2], millis[millis.length * 99 / 100]);
    }
}
