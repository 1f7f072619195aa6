package org.cloakroom.core.zkb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.cloakroom.core.zkb.ZkbProof.PARTIES;
import static org.cloakroom.core.zkb.ZkbProof.REPETITIONS;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cloakroom.core.circuit.Circuit;
import org.cloakroom.core.circuit.CircuitBuilder;
import org.cloakroom.core.circuit.Words;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.Tampering;
import org.cloakroom.core.testing.TestZkbProver;
import org.cloakroom.core.testing.TestZkbProver.Lie;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZkbProofTest {
    /** Three times its input, plus 1. It has 61 AND gates, which leaves 3 bits of padding. */
    private static final Circuit CIRCUIT = circuit();

    private static final List<Bytes> CONTEXT = List.of(Bytes.utf8("ab"), Bytes.utf8("c"));

    private final Randomness randomness = new SeededRandomness("zkb");

    @Property(tries = 25, seed = "137")
    void provesTrueClaimsOnly(@ForAll int x, @ForAll @IntRange(max = 31) int wrongBit) {
        TestZkbProver prover = prover(x, Lie.NONE);
        Claim right = claim(Bytes.u32(3 * x + 1));
        Claim wrong = claim(Tampering.flipBit(right.output(), wrongBit));

        assertThat(accepts(right, prover.prove(right))).isTrue();
        assertThat(accepts(wrong, prover.prove(right))).isFalse();
        assertThat(accepts(wrong, prover.prove(wrong))).isFalse();
    }

    @Test
    void bindsTheLabelAndEachPartOfTheContext() {
        Bytes output = Bytes.u32(22);
        Bytes proof = prover(7, Lie.NONE).prove(claim(output));

        assertThat(Stream.of(
                        new Claim("another", CIRCUIT, output, CONTEXT),
                        new Claim("test", CIRCUIT, output, List.of()),
                        new Claim("test", CIRCUIT, output, List.of(Bytes.utf8("a"), Bytes.utf8("bc")))))
                .noneMatch(claim -> accepts(claim, proof));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void catchesAPartyThatLiesAboutAGate(int liar) {
        TestZkbProver prover = prover(7, new Lie(CIRCUIT.andCount() - 1, repetition -> liar));
        Claim claim = claim(prover.output());

        assertThat(claim.output()).isNotEqualTo(Bytes.u32(22));
        assertThat(accepts(claim, prover.prove(claim))).isFalse();
    }

    /** The lie survives the replay, so only the hash's choice of parties stands in its way. */
    @Test
    void refusesAProverThatPicksItsOwnChallenge() {
        Bytes picked = randomness.bytes(32);
        TestZkbProver prover = dodging(picked, -1);
        Claim claim = claim(prover.output());

        assertThat(replayedChallenge(claim, prover.open(picked))).isEqualTo(prover.challenge(claim));
        assertThat(accepts(claim, prover.open(picked))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 31, 32, 100, REPETITIONS - 1})
    void noticesALiarWhoIsReplayedInOneRepetitionOnly(int unlucky) {
        Bytes picked = randomness.bytes(32);
        TestZkbProver prover = dodging(picked, unlucky);
        Claim claim = claim(prover.output());

        assertThat(replayedChallenge(claim, prover.open(picked))).isNotEqualTo(prover.challenge(claim));
    }

    @Test
    void dependsOnEveryByteOfItsHeadAndItsFirstAndLastOpenings() {
        Claim claim = claim(Bytes.u32(22));
        Bytes proof = prover(7, Lie.NONE).prove(claim);
        int opening = Opening.maxLength(CIRCUIT);

        assertThat(IntStream.concat(
                        IntStream.range(0, 64 + 3 * opening),
                        IntStream.range(proof.length() - opening, proof.length())))
                .allSatisfy(at -> {
                    try {
                        assertThat(accepts(claim, Tampering.flipBit(proof, 8 * at + at % 8)))
                                .isFalse();
                    } catch (MalformedException e) {
                        assertThat(e).hasMessageFindingMatch("truncated|trailing|padding");
                    }
                });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void refusesPaddingThatIsNotZero(int bitFromEnd) {
        Claim claim = claim(Bytes.u32(22));
        Bytes proof = prover(7, Lie.NONE).prove(claim);

        assertThat(CIRCUIT.andCount() % 8).isEqualTo(5);
        assertThatThrownBy(() -> accepts(claim, Tampering.flipBit(proof, 8 * proof.length() - bitFromEnd)))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining("padding");
    }

    @Test
    void opensEachPartyEquallyOften() {
        int[] counts = new int[PARTIES];
        for (int i = 0; i < 600; i++) {
            Arrays.stream(ZkbProof.firstParties(Bytes.u32(i))).forEach(party -> counts[party]++);
        }

        assertThat(Arrays.stream(counts))
                .allSatisfy(count -> assertThat(count).isCloseTo(200 * REPETITIONS, withinPercentage(2)));
    }

    @Test
    void givesOneSeedAnotherTapeAndCommitmentInEachPlace() {
        Bytes seed = randomness.bytes(16);
        Views proof = new Views(CIRCUIT, randomness.bytes(32));
        Views another = new Views(CIRCUIT, randomness.bytes(32));
        byte[] view = new byte[12];

        assertThat(Stream.of(
                                proof.tape(0, 0, seed),
                                proof.tape(1, 0, seed),
                                proof.tape(0, 1, seed),
                                another.tape(0, 0, seed),
                                proof.commit(0, 0, seed, view),
                                proof.commit(1, 0, seed, view),
                                proof.commit(0, 1, seed, view),
                                another.commit(0, 0, seed, view))
                        .map(Bytes::of))
                .doesNotHaveDuplicates();
    }

    private TestZkbProver prover(int x, Lie lie) {
        return new TestZkbProver(CIRCUIT, Bytes.u32(x), lie, randomness);
    }

    /** Lies through a party that this challenge does not replay, except in the unlucky repetition. */
    private TestZkbProver dodging(Bytes challenge, int unlucky) {
        int[] replayed = ZkbProof.firstParties(challenge);
        return prover(
                7,
                new Lie(
                        CIRCUIT.andCount() - 1,
                        repetition ->
                                (replayed[repetition] + (repetition == unlucky ? 0 : 1 + repetition % 2)) % PARTIES));
    }

    private static Bytes replayedChallenge(Claim claim, Bytes proof) {
        return ZkbProof.read(new Decoder(proof), CIRCUIT).replayedChallenge(claim);
    }

    private static boolean accepts(Claim claim, Bytes proof) {
        return Decoder.whole(Encoder.versioned().fixed(proof).finish(), in -> ZkbProof.read(in, CIRCUIT))
                .proves(claim);
    }

    private static Claim claim(Bytes output) {
        return new Claim("test", CIRCUIT, output, CONTEXT);
    }

    private static Circuit circuit() {
        CircuitBuilder builder = new CircuitBuilder(32);
        int[] x = Words.split(builder.inputs(0, 32), 32)[0];
        int[] doubledPlusOne = Words.add(builder, x, x);
        doubledPlusOne[0] = Circuit.TRUE;
        return builder.build(Words.join(new int[][] {Words.add(builder, doubledPlusOne, x)}));
    }
}
