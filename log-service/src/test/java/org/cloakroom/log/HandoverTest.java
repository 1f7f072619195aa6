package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;
import static org.cloakroom.log.testing.SimulatedDevice.with;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.core.credential.RealmId;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.log.Content;
import org.cloakroom.core.log.Head;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.testing.TestP256;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.core.totp.CodeShare;
import org.cloakroom.log.state.Auditing;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedCodes;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandoverTest {
    private static final String URL = "https://new-log.example";

    private final SeatedVault vault = new SeatedVault();
    private final TestLog log = vault.log(1);
    private final SimulatedDevice device = vault.at(1);
    private final TestLog next = new TestLog();
    private final SimulatedDevice moved = vault.deviceAt(next);

    @Test
    void aSeatMovesFromItsOwnLogAndEveryDeviceSeesIt() {
        SimulatedDevice phone = TestLog.joined(device);
        Bytes to = moved.logKey.encode();
        announce(device).ok();
        JsonNode shown = phone.view().required("handover");
        log.pass(TestLog.OBJECTION_PERIOD);

        Reply sent = order(device);
        moved.enrol(vault.enrolment(moved, 1, List.of(parcelIn(sent)))).ok();

        assertThat(Reply.bytes(shown.required("device"))).isEqualTo(device.id());
        assertThat(Reply.bytes(shown.required("to"))).isEqualTo(to);
        assertThat(shown.required("url").asText()).isEqualTo(URL);
        assertThat(shown.required("readyAt").asLong()).isEqualTo(log.now.get().getEpochSecond());
        assertThat(phone.records().subList(2, 4))
                .extracting(Content::kind, Content::detail)
                .containsExactly(
                        tuple(
                                Kind.HANDOVER_ANNOUNCED,
                                new Encoder().fixed(to).text(URL).finish()),
                        tuple(Kind.PARCEL_SENT, to));
        assertThat(Head.read(new Decoder(Reply.bytes(sent.json().required("head"))))
                        .size())
                .isEqualTo(4);
        assertThat(moved.addPasswords(1))
                .containsExactly(TestPasswords.pointOf(moved.ids.get(0)).times(vault.passwordShare(1)));
        moved.usePasskey(TestLog.BANK);
    }

    @Test
    void twoLogsRebuildTheSeatOfOneThatIsLostWhateverCodesAThiefHasLeftThere() {
        Scalar mask = Scalar.random(RANDOM);
        BigInteger passkeyMask = TestP256.random(RANDOM);
        Bytes codeId = RANDOM.bytes(16);
        for (int seat = 1; seat <= 2; seat++) {
            new SimulatedCodes(vault.at(seat).copy())
                    .upload(Map.of(codeId, RANDOM.bytes(CodeShare.LENGTH)))
                    .ok();
            announce(vault.at(seat)).ok();
            vault.log(seat).pass(TestLog.OBJECTION_PERIOD);
        }

        Bytes first = parcelIn(order(vault.at(1), Scalar.ONE.negate(), mask, BigInteger.ONE.negate(), passkeyMask));
        Bytes second = parcelIn(order(vault.at(2), Scalar.of(2), mask.negate(), BigInteger.TWO, passkeyMask.negate()));

        assertThat(moved.enrol(vault.enrolment(moved, 3, List.of(first))).code())
                .isEqualTo("invalid-proof");
        moved.enrol(vault.enrolment(moved, 3, List.of(first, second))).ok();
        assertThat(next.keys("/codes/")).isEmpty();
    }

    @Test
    void parcelsComeOnlyForSevenDaysAfterTheObjectionPeriod() {
        assertThat(order(device).code()).isEqualTo("handover");
        announce(device).ok();
        log.pass(TestLog.OBJECTION_PERIOD.minusSeconds(1));
        assertThat(order(device)).extracting(Reply::code, Reply::retryAfter).containsExactly("handover", 1L);
        assertThat(device.kinds()).doesNotContain(Kind.PARCEL_SENT);

        log.pass(Duration.ofDays(7));
        order(device).ok();
        log.pass(Duration.ofSeconds(1));
        assertThat(order(device).code()).isEqualTo("handover");
        assertThat(device.view().has("handover")).isFalse();
    }

    @Test
    void aParcelTakesTheAnnouncingDeviceItsUserAndThePresentEpoch() {
        SimulatedDevice phone = TestLog.joined(device);
        SimulatedDevice thief = device.copy();
        ready();

        assertThat(order(phone).code()).isEqualTo("handover");
        assertThat(List.of(order(thief), announce(thief)))
                .extracting(Reply::code)
                .containsOnly("login-needed");
        device.epoch++;
        assertThat(order(device).code()).isEqualTo("stale");
    }

    @Test
    void theParcelIsOfNoUseToAnotherDeviceOrAccountAtTheNewLog() {
        ready();
        List<Bytes> parcels = List.of(parcelIn(order(device)));
        SimulatedDevice otherDevice = moved.sibling();
        ready();
        Bytes forAnother = parcelIn(device.postFresh(
                "/v1/handover/parcel", SeatedVault.parcelOrder(device, moved.logKey, RANDOM.bytes(16))));

        assertThat(otherDevice.enrol(vault.enrolment(otherDevice, 1, parcels)).code())
                .isEqualTo("invalid-proof");
        assertThat(moved.enrol(vault.enrolment(moved, 1, List.of(forAnother))).code())
                .isEqualTo("invalid-proof");
    }

    @Test
    void aThiefWithTheUsersLoginCannotOrderTheFirstParcelEvenWithTheOwnersSignature() {
        SimulatedDevice thief = device.copy();
        thief.user = device.user;
        thief.wire = log.otherNode();
        Bytes lair = next.deviceOf("eve").account;
        ready();

        assertThat(Stream.of(
                        SeatedVault.parcelOrder(thief, moved.logKey, lair),
                        with(plainOrder(), "account", lair),
                        SeatedVault.parcelOrder(device, G1.GENERATOR, lair)))
                .map(order -> thief.postFresh("/v1/handover/parcel", order).code())
                .containsOnly("wrong-recovery-key");
        order(device).ok();
    }

    @Test
    void theFirstParcelFixesTheAccount() {
        Map<String, Object> forAnother = SeatedVault.parcelOrder(device, moved.logKey, next.deviceOf("eve").account);
        ready();
        order(device).ok();

        assertThat(device.postFresh("/v1/handover/parcel", forAnother).code()).isEqualTo("handover");
        order(device).ok();
    }

    @Test
    void anOrderNamesAWholeAccountAndAtMost1024Shifts() {
        ready();
        Bytes seed = RANDOM.bytes(32);

        assertThat(Stream.of(
                        with(plainOrder(), "account", RANDOM.bytes(15)),
                        with(plainOrder(), "codeShifts", List.of(RANDOM.bytes(31))),
                        with(plainOrder(), "codeShifts", Collections.nCopies(1025, seed))))
                .map(order -> device.postFresh("/v1/handover/parcel", order).code())
                .containsOnly("malformed");
        device.postFresh("/v1/handover/parcel", with(plainOrder(), "codeShifts", Collections.nCopies(1024, seed)))
                .ok();
    }

    @Test
    void anotherAnnouncementWaitsAgain() {
        ready();
        device.postFresh("/v1/handover", Map.of("to", G1.GENERATOR.encode(), "url", URL))
                .ok();

        assertThat(order(device).code()).isEqualTo("handover");
    }

    @Test
    void aParcelDoesNotLeaveOnceItsHandoverIsReplaced() {
        SimulatedDevice rival = device.copy();
        rival.user = device.user;
        rival.wire = log.otherNode();
        ready();
        log.beforeNextCommit(() -> {
            rival.postFresh("/v1/handover", Map.of("to", G1.GENERATOR.encode(), "url", URL))
                    .ok();
            log.pass(TestLog.OBJECTION_PERIOD);
        });

        assertThat(order(device).code()).isEqualTo("handover");
    }

    @Test
    void anObjectionStopsEvenAParcelThatIsSealedAlready() {
        SimulatedDevice phone = TestLog.joined(device);
        phone.wire = log.otherNode();
        ready();
        assertThat(phone.postFresh("/v1/objections", Map.of()).code()).isEqualTo("not-found");
        assertThat(phone.postFresh("/v1/objections", Map.of("handover", true, "batch", RANDOM.bytes(16)))
                        .code())
                .isEqualTo("malformed");

        log.beforeNextCommit(() ->
                phone.postFresh("/v1/objections", Map.of("handover", true)).ok());

        assertThat(order(device).code()).isEqualTo("handover");
        assertThat(phone.records())
                .last()
                .extracting(Content::kind, Content::detail)
                .containsExactly(Kind.OBJECTION, moved.logKey.encode());
        assertThat(phone.postFresh("/v1/objections", Map.of("handover", true)).code())
                .isEqualTo("not-found");
    }

    @Test
    void aNewEpochDropsIt() {
        ready();
        device.revokeAllBut().ok();

        assertThat(order(device).code()).isEqualTo("handover");
    }

    @Test
    void aRestoreDropsIt(@TempDir Path folder) throws IOException {
        ready();
        device.wire = log.restoredIn(folder).firstNode();
        device.postFresh("/v1/devices/confirmation", Map.of()).ok();

        assertThat(order(device).code()).isEqualTo("handover");
    }

    @Test
    void aVaultDoesNotMoveAwayFromItsAuditors() {
        ready();
        Auditing.Pins pins =
                new Auditing.Pins(new RealmId(RANDOM.bytes(RealmId.LENGTH)), "ada", Bytes.EMPTY, Bytes.EMPTY);
        log.storage
                .accounts()
                .update(device.account, account -> account.auditing().optIn(pins, RANDOM.bytes(32)));

        assertThat(List.of(order(device), announce(device)))
                .extracting(Reply::code)
                .containsOnly("audited");
    }

    @Test
    void theAddressThatDevicesShowIsAPlainUrl() {
        assertThat(Stream.of(
                        "",
                        "javascript:alert(1)",
                        URL + " is safe",
                        URL + "\n",
                        URL + "/\u202e",
                        URL + "a".repeat(2000)))
                .map(url -> device.postFresh("/v1/handover", Map.of("to", moved.logKey.encode(), "url", url))
                        .code())
                .containsOnly("malformed");
    }

    private void ready() {
        announce(device).ok();
        log.pass(TestLog.OBJECTION_PERIOD);
    }

    private Reply announce(SimulatedDevice by) {
        return by.postFresh("/v1/handover", Map.of("to", moved.logKey.encode(), "url", URL));
    }

    private Reply order(SimulatedDevice by) {
        return by.postFresh("/v1/handover/parcel", SeatedVault.parcelOrder(by, moved.logKey, moved.account));
    }

    private Reply order(
            SimulatedDevice by, Scalar factor, Scalar term, BigInteger passkeyFactor, BigInteger passkeyTerm) {
        Map<String, Object> body = new HashMap<>(SeatedVault.parcelOrder(by, moved.logKey, moved.account));
        body.putAll(Map.of(
                "passwordFactor", factor.encode(),
                "passwordTerm", term.encode(),
                "passkeyFactor", TestP256.encode(passkeyFactor),
                "passkeyTerm", TestP256.encode(passkeyTerm)));
        return by.postFresh("/v1/handover/parcel", body);
    }

    private Map<String, Object> plainOrder() {
        return SeatedVault.parcelOrder(device, moved.logKey, moved.account);
    }

    private static Bytes parcelIn(Reply reply) {
        return Reply.bytes(reply.ok().json().required("parcel"));
    }
}
