package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.testing.TestCodes;
import org.cloakroom.core.testing.TestEvaluator;
import org.cloakroom.core.testing.TestPasswords;
import org.cloakroom.core.totp.CodeLogin;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedCodes;
import org.cloakroom.log.testing.SimulatedCodes.Ready;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodeLoginTest {
    private final TestLog log = new TestLog();
    private final SimulatedDevice device = log.enrolled(1);
    private final SimulatedCodes codes = new SimulatedCodes(device).add(3);
    private final Ready ready = Preparer.give(log, device);

    @Test
    void aCodeLeavesARecordThatNamesItsEntryAndSpendsItsPreparation() {
        TestCodes.Login login = codes.login(ready, 1, codes.now());
        Reply reply = codes.send(ready, login);

        assertThat(login.finish(reply.share()))
                .isEqualTo(codes.entries.get(1).expected().apply(codes.now()));
        assertThat(reply.head().size()).isEqualTo(2);
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED, Kind.CODE_LOGIN);
        assertThat(device.passwords.openRecord(device.records().get(1).detail()))
                .isEqualTo(TestPasswords.pointOf(codes.entries.get(1).id()));
        assertThat(codes.listed()).isEmpty();
        assertThat(codes.attempt(ready)).isEqualTo("preparation");
    }

    @Test
    void aTimeFromTheFutureOrThePastGetsNothingButTheLogsTime() {
        assertThat(List.of(31L, -31L, 86_400L)).allSatisfy(offset -> {
            Reply reply = codes.send(ready, codes.login(ready, 0, codes.now() + offset));
            assertThat(reply.code()).isEqualTo("clock");
            assertThat(reply.json().required("time").asLong()).isEqualTo(codes.now());
        });
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED);
        codes.send(ready, codes.login(ready, 0, codes.now() + 30)).ok();
    }

    @Test
    void aRecordThatTheOwnerCouldNotReadGetsNothing() {
        SimulatedDevice thief = device.copy();
        thief.passwords = new TestPasswords(RANDOM);
        TestCodes.Login unlisted = codes.login(ready, 0, codes.now());
        unlisted.record.encrypting(G1.GENERATOR);

        assertThat(codes.on(thief).attempt(ready)).isEqualTo("invalid-proof");
        assertThat(codes.send(ready, unlisted).code()).isEqualTo("invalid-proof");
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED);
    }

    @Test
    void aProofServesForItsOwnPreparationAlone() {
        assertThat(codes.send(Preparer.give(log, device), codes.login(ready, 0, codes.now()))
                        .code())
                .isEqualTo("invalid-proof");
    }

    @Test
    void anotherAccountGetsNoRowForTheIdAndNobodyElseGetsThePreparation() {
        SimulatedDevice stranger = log.enrolled(1);
        SimulatedCodes stolen = codes.on(stranger).add(1);
        Ready own = Preparer.give(log, stranger);
        TestCodes.Login login = stolen.login(own, 0, codes.now());
        Bytes answer = stolen.send(own, login).share();

        assertThatThrownBy(() -> login.finish(answer)).hasMessage("the log has no share");
        assertThat(stolen.attempt(ready)).isEqualTo("preparation");
        assertThat(codes.on(TestLog.joined(device)).attempt(ready)).isEqualTo("preparation");
    }

    @Test
    void fiftyUsesOfOnePreparationAtOnceGiveOneAnswer() {
        Bytes request = codes.login(ready, 0, codes.now()).request();

        assertThat(log.race(Stream.generate(() -> codes.call(ready, request))
                        .limit(50)
                        .toList()))
                .extracting(Reply::code)
                .containsOnlyOnce("ok")
                .containsOnly("ok", "preparation");
        assertThat(device.kinds()).containsOnlyOnce(Kind.CODE_LOGIN);
    }

    @Test
    void aPreparationDoesNotAnswerAgainBecauseAnotherHasTakenItsId() {
        SimulatedDevice thief = device.copy();
        thief.wire = log.otherNode();
        SimulatedCodes rival = codes.on(thief);
        log.beforeNextCommit(() -> {
            rival.use(ready, 1);
            rival.prepare(
                    ready.id(),
                    new TestEvaluator(SimulatedCodes.SUITE.plan(), RANDOM),
                    (step, call) -> thief.send(call));
        });

        assertThat(codes.attempt(ready)).isEqualTo("preparation");
        assertThat(codes.listed()).containsExactly(ready.id());
    }

    @Test
    void noAnswerLeavesUnlessTheRecordIsStored() {
        log.beforeNextCommit(() -> log.memory.setAvailable(false));

        assertThat(codes.attempt(ready)).isEqualTo("unavailable");
    }

    @Test
    void codesCountAgainstTheRatePolicy() {
        List<Map<String, Integer>> limits = List.of(Map.of("logins", 1, "seconds", 60));
        device.send(device.sign("PUT", "/v1/policy", Map.of("login", device.login(), "limits", limits)))
                .ok();
        codes.use(Preparer.give(log, device), 0);

        assertThat(codes.attempt(ready)).isEqualTo("rate");
        log.pass(Duration.ofMinutes(1));
        codes.use(ready, 0);
    }

    @Test
    void aDeviceKeepsItsFourNewestPreparations() {
        List<Bytes> newer =
                Stream.generate(() -> Preparer.give(log, device).id()).limit(4).toList();

        assertThat(codes.listed()).isEqualTo(newer);
        assertThat(codes.attempt(ready)).isEqualTo("preparation");
    }

    @Test
    void aRevokedDevicesSharesAndPreparationsAreWorthNothing() {
        SimulatedDevice stolen = TestLog.joined(device);
        SimulatedCodes old = codes.on(stolen);
        SimulatedCodes behind = codes.on(device.copy());
        Ready thiefs = Preparer.give(log, stolen);

        codes.revokeAllBut();

        assertThat(old.attempt(thiefs)).isEqualTo("revoked");
        assertThat(log.storage
                        .accounts()
                        .get(device.account)
                        .devices()
                        .get(stolen.id())
                        .preparations()
                        .ids())
                .isEmpty();
        assertThat(behind.attempt(ready)).isEqualTo("stale");
        codes.use(ready, 2);
        assertThatThrownBy(() -> old.on(device).use(Preparer.give(log, device), 2))
                .hasMessageContaining("do not fit");
    }

    @Test
    void aRestoreKeepsTheSharesButNoPreparation(@TempDir Path folder) throws IOException {
        TestLog restored = log.restoredIn(folder);
        codes.use(ready, 0);
        device.wire = restored.firstNode();
        device.postFresh("/v1/devices/confirmation", Map.of()).ok();

        assertThat(codes.listed()).isEmpty();
        assertThat(codes.attempt(ready)).isEqualTo("preparation");
        codes.use(Preparer.give(restored, device), 0);
    }

    @Test
    void theLongestListFitsTheRoute() {
        codes.add(CodeLogin.MAX_IDS - 3);

        codes.use(ready, CodeLogin.MAX_IDS - 1);
    }
}
