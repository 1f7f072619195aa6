package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.SeatedVault.jointMessage;
import static org.cloakroom.log.SeatedVault.logIn;
import static org.cloakroom.log.SeatedVault.open;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;
import static org.cloakroom.log.testing.SimulatedDevice.with;

import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.testing.Tampering;
import org.cloakroom.core.testing.TestJointBatch;
import org.cloakroom.core.testing.TestP256;
import org.cloakroom.core.testing.TestPasskeys;
import org.cloakroom.log.SeatedVault.Joint;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedDevice;
import org.cloakroom.log.testing.SimulatedDevice.Slot;
import org.junit.jupiter.api.Test;

class JointLoginTest {
    private static final String ROUTE = "/v1/passkeys/joint-login";

    private final Joint joint = Joint.of(2, 1, 3);
    private final Joint other = Joint.of(1, 2, 3);
    private final SeatedVault vault = new SeatedVault(joint, other);
    private final SimulatedDevice device = vault.at(1);
    private final Slot slot = joint.slot(0);
    private final Bytes message = TestPasskeys.message(TestLog.BANK, RANDOM);

    @Test
    void anyTwoLogsSignAndEachRecordsTheSite() {
        assertThat(vault.signs(joint, 1)).isTrue();
        assertThat(vault.signs(other, 0)).isTrue();

        assertThat(device.kinds()).containsExactly(Kind.ENROLLED, Kind.PASSKEY_LOGIN);
        assertThat(device.passkeys(Bytes.EMPTY)
                        .openRecord(device.records().get(1).detail()))
                .isEqualTo(Bytes.utf8(TestLog.BANK).sha256());
        assertThat(vault.at(3).kinds()).containsExactly(Kind.ENROLLED, Kind.PASSKEY_LOGIN, Kind.PASSKEY_LOGIN);
        assertThat(device.view().required("batches").findValuesAsText("joint")).containsExactly("false", "true");
    }

    @Test
    void aThiefWhoShowsOneLogAHarmlessDigestGetsNoSignature() {
        Bytes harmless = TestPasskeys.message("news.example", RANDOM);
        BigInteger e = vault.e(joint, 0);

        List<Bytes> answers = List.of(
                logIn(device, slot, vault.login(1, harmless), e).share(),
                logIn(vault.at(3), slot, vault.login(3, message), e).share());

        assertThat(TestP256.verifies(
                        vault.siteKey.publicKey(), message, joint.batch().signature(0, message.sha256(), e, answers)))
                .isFalse();
    }

    @Test
    void aFalseRecordASwappedOpeningAndAnotherLogsProofGetNothing() {
        Bytes honest = TestJointBatch.request(vault.login(1, message), BigInteger.ONE, device.passkeyContext(slot));
        Bytes swapped = Tampering.flipBit(honest, 8 * 100);

        assertThat(List.of(
                        logIn(device, slot, vault.login(1, message).recording("news.example"), BigInteger.ONE),
                        logIn(device, slot, vault.login(3, message), BigInteger.ONE),
                        device.post(ROUTE, jointMessage(device, slot, swapped)),
                        device.post(ROUTE, jointMessage(device, joint.slot(1), honest))))
                .extracting(Reply::code)
                .containsOnly("invalid-proof");
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED);
        device.post(ROUTE, jointMessage(device, slot, honest)).ok();
    }

    @Test
    void aJointPresignatureAnswersOnceAndThenOpensNoMore() {
        Bytes body = jointMessage(
                device,
                slot,
                TestJointBatch.request(vault.login(1, message), BigInteger.ONE, device.passkeyContext(slot)));

        assertThat(vault.log(1)
                        .race(Stream.generate(() -> device.sign("POST", ROUTE, body))
                                .limit(6)
                                .toList()))
                .extracting(Reply::code)
                .containsOnlyOnce("ok")
                .containsOnly("ok", "presignature");
        assertThat(open(device, slot).code()).isEqualTo("presignature");
    }

    @Test
    void aJointLoginIsOfThePresentEpochAndCountsAgainstTheRatePolicy() {
        List<Map<String, Integer>> limits = List.of(Map.of("logins", 1, "seconds", 60));
        device.send(device.sign("PUT", "/v1/policy", Map.of("login", device.login(), "limits", limits)))
                .ok();
        SimulatedDevice ahead = device.copy();
        ahead.epoch++;

        assertThat(logIn(ahead, slot, vault.login(1, message), BigInteger.ONE).code())
                .isEqualTo("stale");
        logIn(device, slot, vault.login(1, message), BigInteger.ONE).ok();
        assertThat(logIn(device, joint.slot(1), vault.login(1, message), BigInteger.ONE)
                        .code())
                .isEqualTo("rate");
    }

    @Test
    void eachKindOfBatchServesOnlyItsOwnRoutes() {
        Slot plain = device.unspent.getFirst();

        assertThat(open(device, plain).code()).isEqualTo("presignature");
        assertThat(logIn(device, plain, vault.login(1, message), BigInteger.ONE).code())
                .isEqualTo("presignature");
        assertThat(device.tryPasskey(TestLog.BANK, slot)).isEqualTo("presignature");
    }

    @Test
    void aThiefsBatchOpensOnlyAfterTheObjectionPeriod() {
        SimulatedDevice thief = device.copy();
        Joint dealt = Joint.of(1, 1, 2);
        thief.post("/v1/batches", dealt.bodyFor(1)).ok();

        vault.log(1).pass(TestLog.OBJECTION_PERIOD.minusSeconds(1));
        assertThat(open(thief, dealt.slot(0)))
                .extracting(Reply::code, Reply::retryAfter)
                .containsExactly("presignature", 1L);
        vault.log(1).pass(Duration.ofSeconds(1));
        BigInteger opening = TestP256.scalar(
                Reply.bytes(open(thief, dealt.slot(0)).ok().json().required("opening")));
        BigInteger b = TestP256.scalar(dealt.shares().get(0).slice(96, 128));
        assertThat(opening.add(b).mod(TestP256.N)).isEqualTo(vault.passkeyShare(1));
    }

    @Test
    void anOpeningIsOfTheDevicesOwnPresignatureInThePresentEpoch() {
        SimulatedDevice phone = TestLog.joined(device);
        SimulatedDevice behind = device.copy();
        Bytes before = open(device, slot).ok().body();

        assertThat(List.of(open(phone, slot), open(device, joint.slot(2)), open(device, joint.slot(-1))))
                .extracting(Reply::code)
                .containsOnly("presignature");
        device.revokeAllBut().ok();
        assertThat(open(behind, slot).code()).isEqualTo("stale");
        assertThat(open(device, slot).ok().body()).isNotEqualTo(before);
    }

    @Test
    void aJointBatchHoldsWholeCanonicalPresignaturesOnce() {
        Map<String, Object> body = Joint.of(1, 1, 2).bodyFor(1);
        Bytes one = (Bytes) body.get("shares");
        byte[] tooLarge = new byte[one.length()];
        Arrays.fill(tooLarge, (byte) -1);

        assertThat(Stream.of(new Encoder().fixed(one).fixed(one).finish(), one.slice(0, 128), Bytes.of(tooLarge)))
                .map(shares ->
                        device.post("/v1/batches", with(body, "shares", shares)).code())
                .containsOnly("malformed");
    }
}
