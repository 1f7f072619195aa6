package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.passkeys.Presignature;
import org.cloakroom.core.passwords.IdList;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.log.api.Route;
import org.cloakroom.log.state.Rules;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedCodes;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.Test;

class QuotaTest {
    private final TestLog log = new TestLog(TestLog.TIGHT);
    private final SimulatedDevice device = log.enrolled(1);

    @Test
    void aDeviceThatHasUsedUpItsRecordsHoldsUpNeitherOthersNorARevocation() {
        SimulatedDevice phone = TestLog.joined(device);
        IntStream.range(0, 4).forEach(i -> device.append(RANDOM.bytes(8)).ok());

        assertThat(device.append(RANDOM.bytes(8)))
                .extracting(Reply::code, Reply::retryAfter)
                .containsExactly("quota", 86_400L);
        phone.append(RANDOM.bytes(8)).ok();
        device.revokeAllBut().ok();
        log.pass(Duration.ofDays(1));
        device.append(RANDOM.bytes(8)).ok();
    }

    @Test
    void theJournalIsLimitedForEachDeviceAndInAllButTakesARevocation() {
        SimulatedDevice phone = TestLog.joined(device);

        device.append(RANDOM.bytes(3500)).ok();
        assertThat(device.append(RANDOM.bytes(1)).code()).isEqualTo("quota");
        phone.append(RANDOM.bytes(2500)).ok();
        assertThat(phone.append(RANDOM.bytes(1)).code()).isEqualTo("quota");
        phone.revokeAllBut().ok();
    }

    @Test
    void devicesAndBatchesAreLimited() {
        TestLog.joined(device);
        device.refill(1);

        assertThat(device.sibling().join().code()).isEqualTo("rate");
        log.pass(Duration.ofMinutes(1));
        assertThat(device.sibling().join().code()).isEqualTo("quota");
        assertThat(device.post("/v1/batches", device.deal(1)).code()).isEqualTo("quota");
        assertThat(log.keys("/batch/")).hasSize(2);
        SimulatedDevice other = log.deviceOf("ada");
        assertThat(other.postFresh(
                                "/v1/account",
                                other.enrolment(
                                        1,
                                        IntStream.range(0, 49).map(spare -> 1).toArray()))
                        .code())
                .isEqualTo("malformed");
    }

    @Test
    void drawnIdsAreLimited() {
        device.post("/v1/passwords/ids", Map.of("epoch", 0, "count", 45)).ok();

        assertThat(device.post("/v1/passwords/ids", Map.of("epoch", 0, "count", 256))
                        .code())
                .isEqualTo("quota");
    }

    @Test
    void longListsAndExportsCountAsMoreWork() {
        device.ids.addAll(TestPasswords.randomIds(256, RANDOM));

        device.sendList().ok();
        device.export().ok();
        assertThat(device.sendList().code()).isEqualTo("rate");
        assertThat(device.export().code()).isEqualTo("rate");
        assertThat(device.kinds()).containsOnlyOnce(Kind.EXPORT);
        log.pass(Duration.ofMinutes(1));
        device.sendList().ok();
    }

    @Test
    void proofsThatFailCountAsWork() {
        device.addPasswords(1);
        Bytes wrong = device.passwordLogin(0).encrypting(G1.GENERATOR).request();

        assertThat(Stream.generate(() -> device.send(device.passwordCall(wrong)).code())
                        .limit(5))
                .containsExactly("invalid-proof", "invalid-proof", "invalid-proof", "invalid-proof", "rate");
    }

    @Test
    void writesWithoutARecordCountAsWork() {
        SimulatedCodes codes = new SimulatedCodes(device);
        for (int i = 0; i < 3; i++) {
            device.post("/v1/passwords/lot", Map.of()).ok();
            codes.add(1);
        }

        assertThat(device.post("/v1/passwords/lot", Map.of()).code()).isEqualTo("rate");
    }

    @Test
    void badTokensFromAnAddressDoNotKeepOutAGoodOne() {
        Function<String, String> lookUp =
                token -> device.send(Call.open("POST", "/v1/lookup", Map.of("idToken", token)))
                        .code();

        assertThat(Stream.of("a", "b", "c").map(lookUp)).containsExactly("login-needed", "login-needed", "rate");
        assertThat(Stream.generate(device::idToken).limit(3).map(lookUp)).containsExactly("ok", "ok", "rate");
    }

    @Test
    void theLargestRequestsOfAVaultFitTheirRoutes() {
        SimulatedDevice vault = new TestLog().enrolled(1);
        int base64OfPresignatures = 1024 * Presignature.LENGTH * 4 / 3;
        Map<String, Object> longestKept = Map.of("device", vault.id(), "envelope", RANDOM.bytes(16 * 1024));

        assertThat(Route.REFILL.body().maxBytes()).isGreaterThan(base64OfPresignatures + 1024);
        assertThat(Route.ENROL.body().maxBytes()).isGreaterThan(9 * base64OfPresignatures + 64 * 1024);
        assertThat(Route.LIST.body().maxBytes()).isGreaterThan(5 + IdList.MAX * IdList.ID_LENGTH);
        Reply tooMany = vault.revokeAllBut(body -> SimulatedDevice.with(
                SimulatedDevice.with(body, "sealed", RANDOM.bytes(256 * 1024)),
                "keep",
                Collections.nCopies(Rules.MAX_DEVICES, longestKept)));
        assertThat(tooMany.json().required("detail").asText()).contains("named twice");
    }

    @Test
    void aThrottledDrawUsesUpNoIds() {
        Map<String, Object> draw = Map.of("epoch", 0, "count", 100);
        IntStream.range(0, 6)
                .forEach(i -> device.post("/v1/passwords/ids", Map.of("epoch", 0, "count", 1))
                        .ok());

        assertThat(Stream.generate(() -> device.post("/v1/passwords/ids", draw).code())
                        .limit(3))
                .containsOnly("rate");
        log.pass(Duration.ofMinutes(1));
        device.post("/v1/passwords/ids", draw).ok();
    }

    @Test
    void aDeviceReadsFourPagesAtOnceAndHoldsUpNoOther() {
        SimulatedDevice phone = TestLog.joined(device);
        IntStream.range(0, 2).forEach(i -> device.append(RANDOM.bytes(8)).ok());

        whileReading(4, () -> {
            assertThat(List.of(device.get("/v1/journal"), device.get("/v1/records")))
                    .extracting(Reply::code)
                    .containsOnly("rate");
            phone.get("/v1/journal").ok();
        });
        device.get("/v1/records").ok();
    }

    private void whileReading(int pages, Runnable meanwhile) {
        AtomicBoolean ran = new AtomicBoolean();
        log.duringNextJournalRead(() -> {
            ran.set(true);
            if (pages == 1) {
                meanwhile.run();
            } else {
                whileReading(pages - 1, meanwhile);
            }
        });
        device.get("/v1/journal").ok();
        assertThat(ran).isTrue();
    }
}
