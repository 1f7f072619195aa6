package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Kind;
import org.cloakroom.log.state.Document;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.Test;

class RetentionTest {
    private final TestLog log = new TestLog();
    private final SimulatedDevice device = log.enrolled(1);

    @Test
    void oldRecordsLoseTheirContentAndKeepTheirPlaceInTheTree() {
        append(40);
        log.pass(Duration.ofDays(10));
        append(30);

        log.pass(Duration.ofDays(20));
        log.sweep();
        assertThat(device.records()).hasSize(71);
        log.pass(Duration.ofSeconds(1));
        log.sweep();
        assertThat(device.records()).hasSize(30);
        log.pass(Duration.ofDays(10));
        log.sweep();
        assertThat(device.records()).isEmpty();
        assertThat(device.get("/v1/records?from=30&limit=5").json().required("records"))
                .hasSize(5);
        assertThat(device.get("/v1/records?from=999").json().required("records"))
                .isEmpty();
    }

    @Test
    void timesNeverGoBack() {
        long first = log.now.get().getEpochSecond();
        log.pass(Duration.ofMinutes(-1));
        append(1);

        assertThat(device.get("/v1/records").json().at("/records/1/time").asLong())
                .isEqualTo(first);
    }

    @Test
    void deletionWaitsAndThenLeavesOnlyATombstone() {
        append(33);
        device.addPasswords(1);
        long deletesAt = device.postFresh("/v1/deletion", Map.of())
                .ok()
                .json()
                .required("deletesAt")
                .asLong();

        log.pass(TestLog.OBJECTION_PERIOD.minusSeconds(1));
        assertThat(log.sweep().accounts()).isOne();
        assertThat(device.view().required("deletesAt").asLong()).isEqualTo(deletesAt);
        assertThat(device.kinds()).endsWith(Kind.DELETION_ASKED);
        log.pass(Duration.ofSeconds(1));
        assertThat(device.get("/v1/account").code()).isEqualTo("bad-signature");

        assertThat(log.sweep().accounts()).isZero();
        assertThat(log.keys("data/")).isEmpty();
        assertThat(log.storage.accounts().document(device.account)).containsInstanceOf(Document.Tombstone.class);
        G1 oldKey = device.passwordKey;
        device.enrol(1);
        assertThat(device.passwordKey).isNotEqualTo(oldKey);
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED);
    }

    @Test
    void anObjectionStopsADeletion() {
        device.postFresh("/v1/deletion", Map.of()).ok();
        device.postFresh("/v1/objections", Map.of()).ok();

        log.pass(TestLog.OBJECTION_PERIOD);
        log.sweep();

        assertThat(device.kinds()).containsExactly(Kind.ENROLLED, Kind.DELETION_ASKED, Kind.OBJECTION);
    }

    @Test
    void aSweepRemovesSharesThatNoAccountNamesButNotThoseUnderWay() {
        log.beforeNextCommit(log::sweep);
        device.refill(1);
        log.beforeNextCommit(() -> log.memory.setAvailable(false));
        assertThat(device.post("/v1/batches", device.deal(1)).code()).isEqualTo("unavailable");
        log.memory.setAvailable(true);
        assertThat(log.keys("/batch/")).hasSize(3);

        log.pass(Duration.ofHours(2));
        log.sweep();

        assertThat(log.keys("/batch/")).hasSize(2);
    }

    private void append(int changes) {
        IntStream.range(0, changes).forEach(i -> device.append(RANDOM.bytes(8)).ok());
    }
}
