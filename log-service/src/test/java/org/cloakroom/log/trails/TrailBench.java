package org.cloakroom.log.trails;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.cloakroom.core.audit.Owner;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.testing.TestCredential;
import org.cloakroom.core.testing.Yardstick;
import org.cloakroom.log.records.Audit;
import org.cloakroom.log.state.LogKey;
import org.cloakroom.log.store.InMemoryStore;
import org.cloakroom.log.store.InfinispanStore;
import org.cloakroom.log.store.Store;
import org.cloakroom.log.testing.Reply;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Measures the audit trail from a request's bytes to its answer's, on the real store. Run by {@code ./cloakroom bench}. */
class TrailBench {
    private static final int MANY = Integer.getInteger("records", 1_000_000);
    private static final int FEW = 10_000;
    private static final int DEPOSITS = 2000;
    private static final int BLOCK = 50;
    private static final int LISTINGS = 1000;
    private static final int OWNERS_PER_BATCH = 20;
    private static final int ROUNDS = 4;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final Map<String, Double> FIGURES = new TreeMap<>();

    @TempDir
    Path folder;

    @AfterAll
    static void report() throws IOException {
        Path file = Files.createDirectories(Path.of("../target")).resolve("bench-audit.json");
        new ObjectMapper().writerWithDefaultPrettyPrinter().writeValue(file.toFile(), FIGURES);
    }

    /**
     * One deposit at a time, so that none shares a commit. The store's threads and its syncs count too, and a twin with its
     * store in memory shows their part. The first half warms up.
     */
    @Test
    void receipts() {
        Yardstick yardstick = new Yardstick();
        long[] nanos = new long[3];
        try (InfinispanStore store = InfinispanStore.open(folder);
                AuditedLog log = new AuditedLog(store, 300);
                AuditedLog twin = new AuditedLog(withKeyOf(log), 300)) {
            List<TestCredential> users =
                    Stream.generate(log::newUser).limit(BLOCK).toList();
            for (int done = 0; done < DEPOSITS; done += BLOCK) {
                if (done == DEPOSITS / 2) {
                    Arrays.fill(nanos, 0);
                }
                Stream.of(log, twin).forEach(each -> each.pass(Duration.ofMinutes(1)));
                List<Bytes> messages = users.stream()
                        .map(user -> log.depositOf(user).message())
                        .toList();
                nanos[0] += cpuNanosOf(
                        () -> messages.forEach(message -> log.deposit(message).ok()));
                nanos[1] += cpuNanosOf(
                        () -> messages.forEach(message -> twin.deposit(message).ok()));
                long start = THREADS.getCurrentThreadCpuTime();
                messages.forEach(message -> yardstick.check());
                nanos[2] += THREADS.getCurrentThreadCpuTime() - start;
            }
            assertThat(log.storage.trails().of(log.realm()).size()).isEqualTo(DEPOSITS);
        }
        FIGURES.put("audit.receipt_ms", nanos[0] / (DEPOSITS / 2.0) / 1e6);
        FIGURES.put("audit.receipt_over_pairing", (double) nanos[0] / nanos[2]);
        FIGURES.put("audit.receipt_without_disk_over_pairing", (double) nanos[1] / nanos[2]);
    }

    /** Lists a random user each time, so the large store's pages are not in its cache and the small one's are. */
    @Test
    void pages() {
        try (InfinispanStore smallStore = InfinispanStore.open(folder.resolve("small"));
                InfinispanStore largeStore = InfinispanStore.open(folder.resolve("large"));
                AuditedLog small = new AuditedLog(smallStore, 300);
                AuditedLog large = new AuditedLog(largeStore, 300)) {
            load(small, FEW);
            long start = System.nanoTime();
            load(large, MANY);
            FIGURES.put("audit.load_seconds", (System.nanoTime() - start) / 1e9);

            Random random = new Random(1);
            String smallPass = small.auditorsPass();
            String largePass = large.auditorsPass();
            long[] few = new long[LISTINGS];
            long[] many = new long[LISTINGS];
            for (int i = 0; i < LISTINGS; i++) {
                few[i] = list(small, random.nextInt(FEW / Audit.MAX_PAGE), smallPass);
                many[i] = list(large, random.nextInt(MANY / Audit.MAX_PAGE), largePass);
            }
            FIGURES.put("audit.page_1m_ms", warmMedian(many) / 1e6);
            FIGURES.put("audit.page_1m_over_10k", warmMedian(many) / warmMedian(few));
            stream(large, largePass);
        }
    }

    /** Each user gets one full page of records, a quarter at a time, through the commit that sign-ons use. */
    private static void load(AuditedLog log, int records) {
        log.refresh();
        Ledger ledger = new Ledger(log.storage.store(), log.realm(), log.clock);
        for (int round = 0; round < ROUNDS; round++) {
            for (int first = 0; first < records / Audit.MAX_PAGE; first += OWNERS_PER_BATCH) {
                List<Ledger.Submission> batch = new ArrayList<>();
                for (int i = 0; i < OWNERS_PER_BATCH * Audit.MAX_PAGE / ROUNDS; i++) {
                    batch.add(new Ledger.Submission(
                            Entry.plain(TrailsTest.recordOf(owner(first + i % OWNERS_PER_BATCH)))));
                }
                assertThat(ledger.tryCommit(batch)).isTrue();
                log.pass(Duration.ofSeconds(1));
            }
        }
        // Moves the last batch out of the realm's document, which sign-ons never let grow so large.
        log.storage.trails().append(log.realm(), Entry.plain(TrailsTest.recordOf(owner(records))));
    }

    private static long list(AuditedLog log, int user, String pass) {
        long start = System.nanoTime();
        Reply page = log.get(AuditedLog.pathOf(owner(user)) + "/records", pass);
        long nanos = System.nanoTime() - start;
        assertThat(page.ok().json().get("records")).hasSize(Audit.MAX_PAGE);
        return nanos;
    }

    /** Reads all of the realm's records, and watches how far the live heap grows once the first tenth has filled the store's cache. */
    private static void stream(AuditedLog log, String pass) {
        List<Long> live = new ArrayList<>();
        for (int from = 0; from < MANY; from += Audit.MAX_PAGE) {
            assertThat(log.get("/records?from=" + from, pass).ok().json().get("records"))
                    .hasSize(Audit.MAX_PAGE);
            if ((from + Audit.MAX_PAGE) % (MANY / 10) == 0) {
                live.add(liveBytes());
            }
        }
        FIGURES.put("audit.stream_1m_heap_growth_mb", (Collections.max(live) - live.get(0)) / 1e6);
    }

    private static Owner owner(int number) {
        return Owner.ofVault(Bytes.u32(number).sha256().slice(0, 16));
    }

    private static double warmMedian(long[] nanos) {
        long[] warm = Arrays.stream(nanos).skip(nanos.length / 2).sorted().toArray();
        return (double) warm[warm.length / 2];
    }

    private static Store withKeyOf(AuditedLog log) {
        Store memory = new InMemoryStore();
        memory.compareAndSet(
                LogKey.KEY, Store.ABSENT, log.storage.logKey().stored().orElseThrow());
        return memory;
    }

    private static long cpuNanosOf(Runnable work) {
        long start = cpuNanos();
        work.run();
        return cpuNanos() - start;
    }

    private static long cpuNanos() {
        return LongStream.of(THREADS.getAllThreadIds())
                .map(THREADS::getThreadCpuTime)
                .filter(time -> time > 0)
                .sum();
    }

    /** The file store holds what it has read by soft references. Those are all cleared before an allocation fails. */
    private static long liveBytes() {
        assertThatThrownBy(() -> ByteBuffer.allocate((int) Runtime.getRuntime().maxMemory()))
                .isInstanceOf(OutOfMemoryError.class);
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
