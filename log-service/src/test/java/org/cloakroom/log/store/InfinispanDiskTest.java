package org.cloakroom.log.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.log.store.StoreContract.ONE;
import static org.cloakroom.log.store.StoreContract.TWO;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.testing.Tampering;
import org.infinispan.commons.util.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InfinispanDiskTest {
    private static final int SMALL_FILES = 32 * 1024;
    private static final Bytes BULKY = Bytes.of(new byte[3000]);

    @TempDir
    Path folder;

    /** Killing a process cannot show this, since the system keeps what it has written. */
    @Test
    void syncsEachWriteAndItsFilesNameBeforeItReturns(@TempDir Path elsewhere) throws Exception {
        Path log = elsewhere.resolve("files.jfr");
        try (InfinispanDisk disk = InfinispanDisk.open(folder, SMALL_FILES);
                Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.enable(Acknowledged.class);
            recording.start();
            StoreContract.atOnce(40, index -> {
                disk.put("key" + index, BULKY);
                new Acknowledged().commit();
                return index;
            });
            recording.dump(log);
        }
        List<RecordedEvent> events = RecordingFile.readAllEvents(log);
        List<Instant> returns = events.stream()
                .filter(event -> !event.hasField("path"))
                .map(RecordedEvent::getEndTime)
                .sorted()
                .toList();

        assertThat(returns).hasSize(40);
        assertThat(files()).hasSizeGreaterThan(3);
        for (String synced : List.of(".*ispn[0-9.]+", ".*data")) {
            List<Instant> syncs = events.stream()
                    .filter(event ->
                            event.hasField("path") && event.getString("path").matches(synced))
                    .map(RecordedEvent::getEndTime)
                    .sorted()
                    .toList();
            assertThat(syncs).hasSameSizeAs(returns);
            IntStream.range(0, 40).forEach(n -> assertThat(syncs.get(n)).isBeforeOrEqualTo(returns.get(n)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2000, 3040})
    void dropsAWriteThatWasCutShort(int missingBytes) throws IOException {
        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            disk.put("key", ONE);
            disk.put("key", BULKY);
        }
        byte[] whole = Files.readAllBytes(onlyFile());
        Files.write(onlyFile(), Arrays.copyOf(whole, whole.length - missingBytes));

        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            assertThat(disk.get("key")).contains(ONE);
            disk.put("key", TWO);
        }
        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            assertThat(disk.get("key")).contains(TWO);
        }
    }

    @Test
    void doesNotTrustAnIndexFromBeforeTheLastWrites(@TempDir Path elsewhere) throws IOException {
        Path index = folder.resolve("log/index");
        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            disk.put("key", ONE);
            disk.put("keeps the first file", ONE);
        }
        TestCluster.copy(index, elsewhere.resolve("index"));
        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            disk.put("key", TWO);
        }
        Util.recursiveFileRemove(index);
        TestCluster.copy(elsewhere.resolve("index"), index);

        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            assertThat(disk.get("key")).contains(TWO);
        }
    }

    @Test
    void refusesDamagedDataRatherThanGoBack() throws IOException {
        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            disk.put("key", ONE);
            disk.put("key", TWO);
            disk.put("later", ONE);
        }
        Path file = onlyFile();
        Bytes whole = Bytes.of(Files.readAllBytes(file));

        for (int bit = 0; bit < 8 * whole.length(); bit++) {
            Files.write(file, Tampering.flipBit(whole, bit).toArray());
            assertThatThrownBy(() -> InfinispanDisk.open(folder).close(), "bit %d", bit)
                    .hasMessageContaining("is damaged at byte");
            assertThat(file).hasSize(whole.length());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 55})
    void refusesAnOlderFileThatIsCutShort(int missingBytes) throws IOException {
        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            disk.put("key", ONE);
            disk.put("key", TWO);
        }
        Path older = onlyFile();
        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            disk.put("later", ONE);
        }
        byte[] whole = Files.readAllBytes(older);
        Files.write(older, Arrays.copyOf(whole, whole.length - missingBytes));

        assertThatThrownBy(() -> InfinispanDisk.open(folder)).hasMessageContaining("is damaged at byte");
    }

    @Test
    void refusesAValueThatIsDamagedWhileItRuns() throws IOException {
        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            disk.put("key", BULKY);
        }
        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            byte[] bytes = Files.readAllBytes(onlyFile());
            bytes[bytes.length - 1000] ^= 1;
            Files.write(onlyFile(), bytes);

            assertThatThrownBy(() -> disk.get("key")).hasMessageContaining("damaged");
        }
    }

    @Test
    void servesNothingAfterAFailedWrite() throws IOException {
        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            disk.put("key", ONE);
            Files.move(folder.resolve("log/data"), folder.resolve("away"));
            assertThatThrownBy(() -> disk.put("key", TWO)).isInstanceOf(StoreUnavailableException.class);
            Files.move(folder.resolve("away"), folder.resolve("log/data"));

            assertThat(disk.isSound()).isFalse();
            assertThatThrownBy(() -> disk.get("key")).isInstanceOf(StoreUnavailableException.class);
        }
    }

    /** An interrupt closes any file that its thread is using. */
    @Test
    void anInterruptedCallerHarmsNobodyElse() {
        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            disk.put("key", ONE);
        }
        try (InfinispanDisk disk = InfinispanDisk.open(folder)) {
            Thread.currentThread().interrupt();
            disk.put("other", TWO);
            try {
                assertThat(disk.get("key")).contains(ONE);
            } catch (StoreUnavailableException gaveUpWaiting) {
                assertThat(disk.isSound()).isTrue();
            } finally {
                Thread.interrupted();
            }

            assertThat(disk.get("key")).contains(ONE);
            assertThat(disk.get("other")).contains(TWO);
        }
    }

    /** As in the log, where every file has a page that stays among many versions of a document. */
    @Test
    void freesTheSpaceOfReplacedValuesAndLosesNoneMeanwhile() {
        List<String> pages =
                IntStream.range(0, 100).mapToObj(page -> "page" + page).toList();
        for (List<String> run : List.of(pages.subList(0, 50), pages.subList(50, 100))) {
            try (InfinispanDisk disk = InfinispanDisk.open(folder, SMALL_FILES)) {
                for (String page : run) {
                    disk.put(page, Bytes.utf8(page));
                    IntStream.range(0, 5).forEach(version -> disk.put("document", BULKY));
                    if (page.endsWith("9")) {
                        assertThat(allKeys(disk)).containsAll(pages.subList(0, pages.indexOf(page)));
                    }
                }
                TestCluster.await("old files go", () -> files().size() <= 8);
            }
        }
        try (InfinispanDisk disk = InfinispanDisk.open(folder, SMALL_FILES)) {
            pages.forEach(page -> assertThat(disk.get(page)).contains(Bytes.utf8(page)));
            assertThat(allKeys(disk)).hasSize(101).doesNotHaveDuplicates();
        }
    }

    private static List<String> allKeys(Disk disk) {
        return IntStream.range(0, Disk.SEGMENTS).boxed().flatMap(disk::keys).toList();
    }

    private List<Path> files() {
        return Stream.of(folder.resolve("log/data").toFile().listFiles())
                .map(File::toPath)
                .toList();
    }

    private Path onlyFile() {
        assertThat(files()).hasSize(1);
        return files().get(0);
    }

    static final class Acknowledged extends jdk.jfr.Event {}
}
