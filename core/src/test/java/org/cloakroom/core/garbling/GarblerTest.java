package org.cloakroom.core.garbling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.cloakroom.core.circuit.CircuitBuilder;
import org.cloakroom.core.circuit.Field;
import org.cloakroom.core.circuit.Words;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.ot.Blocks;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.TestCircuits;
import org.cloakroom.core.testing.TestEvaluator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GarblerTest {
    private static final Bytes CONTEXT = Bytes.utf8("context");
    static final Plan PLAN = plan();

    private final Randomness randomness = new SeededRandomness("garbling");
    private final Garbler garbler = new Garbler(PLAN, CONTEXT, randomness);
    private final TestEvaluator evaluator = new TestEvaluator(PLAN, randomness);

    @Test
    void letsTheEvaluatorComputeWhatTheCircuitDoes() {
        evaluator.prepare(CONTEXT, garbler::answer);
        InputKeys keys = InputKeys.decode(PLAN, garbler.result().orElseThrow().encode());

        for (int round = 0; round < 50; round++) {
            Bytes own = randomness.bytes(6);
            Bytes theirs = randomness.bytes(6);
            Bytes known = randomness.bytes(6);
            Bytes input =
                    new Encoder().fixed(Blocks.xor(own, theirs)).fixed(known).finish();

            assertThat(evaluator.evaluate(keys.input(evaluator.masked(own), theirs), known, keys.release(known)))
                    .isEqualTo(TestCircuits.evaluate(PLAN.circuit(), input));
        }
    }

    @Test
    void refusesInconsistentTransferChoices() {
        evaluator.body = TestEvaluator::inconsistent;

        assertRefused("choices are inconsistent");
    }

    @Test
    void refusesAnotherChoiceInTheLastGroupAlone() {
        evaluator.body = body -> flipEvery(body, body.length() - 32, 1, 1);

        assertRefused("choices are inconsistent");
    }

    @Test
    void refusesTwoSeedsForOneLeafOfTheLastGroup() {
        evaluator.body = body -> flipEvery(body, body.length() - (body.length() - 16 * 96) / 31 + 32, 96, 16);

        assertRefused("does not fit its commitment");
    }

    @Test
    void refusesTwoSeedsForOneLeaf() {
        evaluator.body = body -> flipEvery(body, 32, 96, 16);

        assertRefused("does not fit its commitment");
    }

    @Test
    void refusesGuessesAtTheTriples() {
        evaluator.rows = rows -> flipEvery(rows, 1, 16, 64);

        assertRefused("not products");
    }

    @Test
    void refusesAnOpeningOfAnotherBit() {
        evaluator.opened = secrets -> secrets.bits[3] ^= 1;

        assertRefused("does not fit its MAC");
    }

    @Test
    void refusesANonceThatWasChosenAfterItsOwn() {
        assertThatThrownBy(() -> evaluator.prepare(
                        CONTEXT,
                        (step, message) -> garbler.answer(step, step == 3 ? flipEvery(message, 0, 1, 1) : message)))
                .hasMessageContaining("not products");
    }

    @Test
    void refusesARunForAnotherContext() {
        assertThatThrownBy(() -> evaluator.prepare(Bytes.utf8("another"), garbler::answer))
                .isInstanceOf(MalformedException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void givesNoSecondTryAtAStep(int failing) {
        assertThatThrownBy(() -> evaluator.prepare(CONTEXT, (step, message) -> {
                    if (step == failing) {
                        assertThatThrownBy(() -> garbler.answer(step, flipEvery(message, 0, 96, 2)))
                                .isInstanceOf(MalformedException.class);
                    }
                    return garbler.answer(step, message);
                }))
                .hasMessageContaining("out of turn");
        assertThat(garbler.result()).isEmpty();
    }

    @Test
    void goesOnToNoLaterStepAfterAFailure() {
        assertThatThrownBy(() -> garbler.answer(0, Bytes.EMPTY)).hasMessageContaining("wrong length");
        Bytes next = Bytes.of(new byte[Garbler.messageLength(PLAN, 1)]);

        assertThatThrownBy(() -> garbler.answer(1, next)).hasMessageContaining("out of turn");
    }

    @Test
    void answersNoStepTwiceOrEarly() {
        Bytes hello = new Party(false, CONTEXT, randomness).hello();
        garbler.answer(0, hello);

        assertThatThrownBy(() -> garbler.answer(0, hello)).hasMessageContaining("out of turn");
        assertThatThrownBy(() -> new Garbler(PLAN, CONTEXT, randomness).answer(2, hello))
                .hasMessageContaining("out of turn");
        assertThatThrownBy(() -> new Garbler(PLAN, CONTEXT, randomness).answer(0, Bytes.EMPTY))
                .hasMessageContaining("wrong length");
    }

    private void assertRefused(String cause) {
        assertThatThrownBy(() -> evaluator.prepare(CONTEXT, garbler::answer))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining(cause);
        assertThat(garbler.result()).isEmpty();
    }

    private static Bytes flipEvery(Bytes message, int first, int stride, int count) {
        byte[] bytes = message.toArray();
        for (int i = 0; i < count; i++) {
            bytes[first + i * stride] ^= 1;
        }
        return Bytes.of(bytes);
    }

    private static Plan plan() {
        CircuitBuilder builder = new CircuitBuilder(96);
        int[] inverted = builder.xor(builder.inputs(0, 48), Words.constant(-1, 48));
        return new Plan(builder.build(Field.multiply(builder, inverted, builder.inputs(48, 48))), 48);
    }
}
