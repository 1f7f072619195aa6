package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;
import static org.cloakroom.log.testing.SimulatedDevice.with;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.testing.TestCodes;
import org.cloakroom.core.testing.TestP256;
import org.cloakroom.core.testing.TestParcels;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.core.totp.CodeShare;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedCodes;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodeSharesTest {
    private final TestLog log = new TestLog();
    private final SimulatedDevice device = log.enrolled(1);
    private final SimulatedCodes codes = new SimulatedCodes(device).add(2);
    private final TestCodes.Entry first = codes.entries.get(0);

    @Test
    void theFirstShareForAnIdStands() {
        Map<Bytes, Bytes> replacing = new HashMap<>(random(1));
        replacing.put(first.id(), RANDOM.bytes(CodeShare.LENGTH));
        List<String> before = log.keys("/codes/");

        assertThat(codes.upload(replacing).code()).isEqualTo("exists");
        codes.upload(Map.of(first.id(), first.log())).ok();

        assertThat(log.keys("/codes/")).hasSize(1).isEqualTo(before);
        codes.use(Preparer.give(log, device), 0);
    }

    @Test
    void anUploadHoldsOneTo256DistinctSharesOfThePresentEpoch() {
        Bytes item = RANDOM.bytes(16 + CodeShare.LENGTH);

        assertThat(List.of(
                        codes.upload(Map.of()),
                        codes.upload(random(257)),
                        codes.upload(Map.of(RANDOM.bytes(16), RANDOM.bytes(CodeShare.LENGTH - 1))),
                        device.post(
                                "/v1/codes/shares",
                                Encoder.versioned()
                                        .u32(0)
                                        .u32(2)
                                        .fixed(item)
                                        .fixed(item)
                                        .finish())))
                .extracting(Reply::code)
                .containsOnly("malformed");
        device.epoch++;
        assertThat(codes.upload(random(1)).code()).isEqualTo("stale");
    }

    @Test
    void theQuotasHoldForEachDeviceAndInAllButStopNoRevocation() {
        codes.upload(random(256)).ok();
        codes.upload(random(254)).ok();
        assertThat(codes.upload(random(1)).code()).isEqualTo("quota");
        for (int i = 0; i < 7; i++) {
            SimulatedCodes other = new SimulatedCodes(TestLog.joined(device));
            other.upload(random(256)).ok();
            other.upload(random(256)).ok();
        }
        assertThat(new SimulatedCodes(TestLog.joined(device)).upload(random(1)).code())
                .isEqualTo("quota");

        codes.revokeAllBut();

        codes.use(Preparer.give(log, device), 1);
    }

    @Test
    void aRevocationMustShiftTheSharesAndLeavesNoOldOne() {
        assertThat(stored()).contains(hex(first.log()));
        assertThat(device.revokeAllBut().code()).isEqualTo("malformed");
        assertThat(device.revokeAllBut(body -> with(body, "codeShift", RANDOM.bytes(31)))
                        .code())
                .isEqualTo("malformed");

        codes.revokeAllBut();

        assertThat(stored()).contains(hex(codes.entries.get(0).log())).doesNotContain(hex(first.log()));
    }

    @Test
    void aShareThatComesDuringARevocationIsShiftedWithTheRest() {
        SimulatedCodes phone = onOtherNode();
        log.beforeNextCommit(() -> codes.entries.add(phone.add(1).entries.get(2)));

        codes.revokeAllBut();

        codes.use(Preparer.give(log, device), 2);
        assertThat(log.keys("/codes/")).hasSize(1);
    }

    @Test
    void aRevocationThatLosesToASmallWriteDoesNotShiftAgain() {
        SimulatedDevice thief = device.copy();
        thief.wire = log.otherNode();
        List<String> atFirstAttempt = new ArrayList<>();
        log.beforeNextCommit(() -> {
            atFirstAttempt.addAll(log.keys("/codes/"));
            thief.post("/v1/passwords/lot", Map.of()).ok();
        });

        codes.revokeAllBut();

        assertThat(log.keys("/codes/")).hasSize(1).isSubsetOf(atFirstAttempt);
    }

    @Test
    void aRevocationOutlastsSharesThatAreReplacedAsItReadsThem() {
        SimulatedCodes phone = onOtherNode();
        log.duringNextRead("/codes/", () -> phone.add(1));

        codes.revokeAllBut();

        codes.use(Preparer.give(log, device), 0);
        assertThat(log.keys("/codes/")).hasSize(1);
    }

    @Test
    void anUploadThatARevocationOvertakesIsRefusedAndLeavesNothing() {
        SimulatedCodes phone = onOtherNode();
        log.beforeNextCommit(phone::revokeAllBut);

        assertThat(codes.upload(random(1)).code()).isEqualTo("revoked");
        assertThat(log.keys("/codes/")).hasSize(1);
    }

    @Test
    void aRevocationThatOnlyLookedLostKeepsItsShares() {
        Bytes seed = RANDOM.bytes(32);
        log.afterCommitThatLooksLost(() -> {});

        assertThat(device.revokeAllBut(body -> with(body, "codeShift", seed)).code())
                .isEqualTo("replay");
        assertThat(stored()).contains(hex(first.shifted(seed).log()));
    }

    @Test
    void aLoginAndABackupFollowSharesThatAreReplacedMeanwhile(@TempDir Path folder) throws IOException {
        SimulatedCodes phone = onOtherNode();
        log.duringNextRead("/codes/", () -> phone.add(1));
        codes.use(Preparer.give(log, device), 0);

        log.duringNextRead("/codes/", () -> phone.add(1));
        TestLog restored = log.restoredIn(folder);
        device.wire = restored.firstNode();
        device.postFresh("/v1/devices/confirmation", Map.of()).ok();
        phone.on(device).use(Preparer.give(restored, device), 3);
    }

    @Test
    void aSweepRemovesAbandonedSharesAndThoseOfADeletedAccount() {
        log.beforeNextCommit(() -> log.memory.setAvailable(false));
        assertThat(codes.upload(random(1)).code()).isEqualTo("unavailable");
        log.memory.setAvailable(true);

        log.sweep();
        assertThat(log.keys("/codes/")).hasSize(2);
        log.pass(Duration.ofHours(2));
        log.sweep();
        assertThat(log.keys("/codes/")).hasSize(1);
        codes.use(Preparer.give(log, device), 0);

        device.postFresh("/v1/deletion", Map.of()).ok();
        log.pass(TestLog.OBJECTION_PERIOD);
        log.sweep();
        assertThat(log.keys("data/")).isEmpty();
    }

    @Test
    void aHandoverCarriesTheSharesUnderEachOfItsShifts() {
        TestLog next = new TestLog();
        SimulatedDevice moved = next.deviceOf("ada");
        moved.signingSecret = device.signingSecret;
        moved.sealingKey = device.sealingKey;
        List<Bytes> seeds = List.of(RANDOM.bytes(32), RANDOM.bytes(32));
        device.postFresh("/v1/handover", Map.of("to", moved.logKey.encode(), "url", TestLog.ORIGIN))
                .ok();
        log.pass(TestLog.OBJECTION_PERIOD);

        Reply sent = device.postFresh(
                "/v1/handover/parcel",
                with(SeatedVault.parcelOrder(device, moved.logKey, moved.account), "codeShifts", seeds));
        Map<String, Object> shares = Map.of(
                "parcels", List.of(Reply.bytes(sent.ok().json().required("parcel"))),
                "passwordKey", device.passwordKey.encode(),
                "passkeyKey", device.passkeyKey);
        moved.enrol(with(moved.enrolment(1), "shares", shares)).ok();

        SimulatedCodes there = codes.on(moved);
        there.entries.replaceAll(entry -> entry.shifted(seeds.get(0)).shifted(seeds.get(1)));
        there.use(Preparer.give(next, moved), 1);
    }

    @Test
    void parcelsBringNoMoreCodesThanAnAccountCanHave() {
        SimulatedDevice other = log.deviceOf("ada");
        Function<List<Map<Bytes, Bytes>>, String> enrol = parts -> other.enrol(with(
                        other.enrolment(1),
                        "shares",
                        Map.of(
                                "parcels",
                                        parts.stream()
                                                .map(part -> TestParcels.contents(Scalar.ONE, BigInteger.ONE, part))
                                                .map(contents -> TestParcels.seal(
                                                        contents, other.logKey, other.account, other.id(), RANDOM))
                                                .toList(),
                                "passwordKey",
                                        G1.GENERATOR
                                                .times(Scalar.of(parts.size()))
                                                .encode(),
                                "passkeyKey", TestP256.publicKey(BigInteger.valueOf(parts.size())))))
                .code();

        assertThat(enrol.apply(List.of(random(4097)))).isEqualTo("malformed");
        assertThat(enrol.apply(List.of(random(4096)))).isEqualTo("ok");
    }

    private SimulatedCodes onOtherNode() {
        SimulatedDevice phone = TestLog.joined(device);
        phone.wire = log.otherNode();
        return codes.on(phone);
    }

    private String stored() {
        return log.keys("").stream()
                .map(key -> hex(log.memory.get(key).orElseThrow().value()))
                .collect(Collectors.joining(" "));
    }

    private static String hex(Bytes bytes) {
        return HexFormat.of().formatHex(bytes.toArray());
    }

    private static Map<Bytes, Bytes> random(int count) {
        return TestPasswords.randomIds(count, RANDOM).stream()
                .collect(Collectors.toMap(id -> id, id -> RANDOM.bytes(CodeShare.LENGTH)));
    }
}
