package org.cloakroom.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Kind;
import org.cloakroom.core.testing.TestEvaluator;
import org.cloakroom.core.totp.Suite;
import org.cloakroom.log.access.Gate;
import org.cloakroom.log.api.Route;
import org.cloakroom.log.testing.Call;
import org.cloakroom.log.testing.Reply;
import org.cloakroom.log.testing.SimulatedCodes;
import org.cloakroom.log.testing.SimulatedCodes.Ready;
import org.cloakroom.log.testing.SimulatedDevice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreparationTest {
    private static final Suite SUITE = SimulatedCodes.SUITE;

    private final TestLog log = new TestLog();
    private final SimulatedDevice device = log.enrolled(1);
    private final SimulatedCodes codes = new SimulatedCodes(device).add(1);
    private final Bytes id = RANDOM.bytes(16);
    private final TestEvaluator evaluator = new TestEvaluator(SUITE.plan(), RANDOM);

    @Test
    void nothingIsStoredOrServesBeforeTheLastStepAndOnlyItsOwnNodeAndDeviceContinue() {
        SimulatedCodes phone = codes.on(TestLog.joined(device));
        Function<Call, Reply> otherNode = log.otherNode();

        Ready ready = codes.prepare(id, evaluator, (step, call) -> {
            if (step > 0) {
                assertThat(otherNode.apply(call).code()).isEqualTo("preparation");
                assertThat(device.send(phone.stepCall(id, step, Bytes.EMPTY)).code())
                        .isEqualTo("preparation");
                assertThat(device.send(codes.stepCall(RANDOM.bytes(16), step, Bytes.EMPTY))
                                .code())
                        .isEqualTo("preparation");
                assertThat(codes.attempt(new Ready(id, Preparer.EVALUATOR))).isEqualTo("preparation");
                assertThat(log.api.preparing().memory()).isEqualTo(SUITE.memory());
            }
            assertThat(log.api.preparing().maxBytes(Gate.unverified(Optional.of(call.authorization()))))
                    .isEqualTo(Math.max(16 * 1024, call.body().length()));
            return device.send(call);
        });

        assertThat(log.api.preparing().memory()).isZero();
        assertThat(codes.listed()).containsExactly(id);
        assertThat(phone.listed()).isEmpty();
        assertThat(device.kinds()).containsExactly(Kind.ENROLLED, Kind.DEVICE_JOINED);
        device.wire = otherNode;
        codes.use(ready, 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void oneThatIsAbandonedExpires(int abandonedAt) {
        assertEnds("preparation", (step, call) -> {
            log.pass(Duration.ofSeconds(step == abandonedAt ? 151 : 150));
            return device.send(call);
        });
    }

    @Test
    void inconsistentChoicesEndItAndTheStepGetsNoSecondTry() {
        evaluator.body = TestEvaluator::inconsistent;

        assertEnds("preparation", (step, call) -> {
            if (step == 1) {
                assertThat(device.send(call).code()).isEqualTo("invalid-proof");
            }
            return device.send(call);
        });
    }

    @Test
    void anOpeningThatFailsInTheLastStepLeavesNoPreparation() {
        evaluator.opened = secrets -> secrets.bits[0] ^= 1;

        assertEnds("invalid-proof", (step, call) -> device.send(call));
    }

    @Test
    void aStepOutOfTurnEndsIt() {
        assertEnds("preparation", (step, call) -> {
            if (step == 1) {
                assertThat(device.send(codes.stepCall(id, 2, Bytes.EMPTY)).code())
                        .isEqualTo("preparation");
            }
            return device.send(call);
        });
    }

    @Test
    void ofManyRequestsForOneStepAtMostOneIsAnswered() {
        assertEnds("preparation", (step, call) -> {
            if (step == 1) {
                assertThat(log.race(Collections.nCopies(8, call)))
                        .filteredOn(reply -> !reply.code().equals("preparation"))
                        .hasSizeLessThan(2);
            }
            return device.send(call);
        });
    }

    @Test
    void aDeviceThatIsRevokedDuringTheLastStepKeepsNothing() {
        SimulatedDevice phone = TestLog.joined(device);
        phone.wire = log.otherNode();
        log.beforeNextCommit(codes.on(phone)::revokeAllBut);

        assertThatThrownBy(codes::prepare).hasMessageContaining("log:revoked");
    }

    @Test
    void aWriteThatLookedLostDoesNotBringBackWhatHasBeenSpent() {
        SimulatedDevice thief = device.copy();
        thief.wire = log.otherNode();
        log.afterCommitThatLooksLost(() -> assertThat(codes.on(thief).attempt(new Ready(id, Preparer.EVALUATOR)))
                .isEqualTo("ok"));

        assertEnds("preparation", (step, call) -> device.send(call));
    }

    @Test
    void aDeviceBeginsOnlySoManyAMinute() {
        SimulatedDevice tight = new TestLog(TestLog.TIGHT).enrolled(1);

        assertThat(Stream.generate(() -> tight.send(new SimulatedCodes(tight).stepCall(id, 0, Bytes.EMPTY))
                                .code())
                        .limit(3))
                .containsExactly("invalid-proof", "invalid-proof", "rate");
    }

    @Test
    void theLargestSuiteFitsTheRoute() {
        assertThat(Route.PREPARE.body().maxBytes()).isGreaterThan(19 + Suite.LARGEST.messageLength(1));
    }

    private void assertEnds(String code, BiFunction<Integer, Call, Reply> deliver) {
        assertThatThrownBy(() -> codes.prepare(id, evaluator, deliver))
                .hasMessageStartingWith("The log refused")
                .hasMessageContaining("log:" + code);
        assertThat(codes.listed()).isEmpty();
        assertThat(log.api.preparing().memory()).isZero();
    }
}
