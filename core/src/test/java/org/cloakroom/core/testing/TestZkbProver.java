package org.cloakroom.core.testing;

import static org.cloakroom.core.zkb.ZkbProof.PARTIES;
import static org.cloakroom.core.zkb.ZkbProof.REPETITIONS;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.cloakroom.core.circuit.Circuit;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.zkb.Claim;
import org.cloakroom.core.zkb.Lanes;
import org.cloakroom.core.zkb.Views;
import org.cloakroom.core.zkb.ZkbProof;

/** One run of the ZKB++ prover. It checks nothing, so it also proves false claims as well as it can. */
public final class TestZkbProver {
    private final Circuit circuit;
    private final Bytes salt;
    private final Bytes[][] seeds = new Bytes[REPETITIONS][PARTIES];
    private final byte[][][] views = new byte[REPETITIONS][PARTIES][];
    private final byte[][][] commitments = new byte[REPETITIONS][PARTIES][];
    private final byte[][][] outputs = new byte[REPETITIONS][PARTIES][];

    /** In each repetition, one party inverts its share of one AND gate, and all three carry on from there. */
    public record Lie(int andGate, IntUnaryOperator liarOfRepetition) {
        public static final Lie NONE = new Lie(-1, repetition -> 0);
    }

    public TestZkbProver(Circuit circuit, Bytes input, Lie lie, Randomness randomness) {
        this.circuit = circuit;
        this.salt = randomness.bytes(ZkbProof.SALT_LENGTH);
        for (Bytes[] ofRepetition : seeds) {
            Arrays.setAll(ofRepetition, party -> randomness.bytes(ZkbProof.SEED_LENGTH));
        }
        for (int start = 0; start < REPETITIONS; start += Lanes.COUNT) {
            run(start, input.toArray(), lie);
        }
    }

    /** What the parties computed in the first repetition. */
    public Bytes output() {
        return Bytes.of(xor(outputs[0][0], xor(outputs[0][1], outputs[0][2])));
    }

    /** Where the claim is false, party 2 reports the share of the output that would make it true. */
    public Bytes challenge(Claim claim) {
        Encoder transcript = new Encoder();
        for (int repetition = 0; repetition < REPETITIONS; repetition++) {
            byte[][] shares = outputs[repetition].clone();
            shares[2] = xor(claim.output().toArray(), xor(shares[0], shares[1]));
            for (int party = 0; party < PARTIES; party++) {
                transcript.fixed(Bytes.of(commitments[repetition][party])).fixed(Bytes.of(shares[party]));
            }
        }
        return claim.challenge(salt, transcript.finish());
    }

    public Bytes prove(Claim claim) {
        return open(challenge(claim));
    }

    public Bytes open(Bytes challenge) {
        Encoder out = new Encoder().fixed(salt).fixed(challenge);
        int inputLength = circuit.inputCount() / 8;
        int[] firstParties = ZkbProof.firstParties(challenge);
        for (int repetition = 0; repetition < REPETITIONS; repetition++) {
            int first = firstParties[repetition];
            int second = (first + 1) % PARTIES;
            byte[] view = views[repetition][second];
            out.fixed(seeds[repetition][first])
                    .fixed(seeds[repetition][second])
                    .fixed(Bytes.of(commitments[repetition][(first + 2) % PARTIES]))
                    .fixed(Bytes.of(Arrays.copyOf(views[repetition][2], first == 0 ? 0 : inputLength)))
                    .fixed(Bytes.of(Arrays.copyOfRange(view, inputLength, view.length)));
        }
        return out.finish();
    }

    static byte[] xor(byte[] left, byte[] right) {
        byte[] result = left.clone();
        for (int i = 0; i < result.length; i++) {
            result[i] ^= right[i];
        }
        return result;
    }

    private void run(int start, byte[] input, Lie lie) {
        Views hashes = new Views(circuit, salt);
        byte[][][] tapes = new byte[PARTIES][Lanes.COUNT][];
        int[] liars = new int[PARTIES];
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
            for (int party = 0; party < PARTIES; party++) {
                tapes[party][lane] = hashes.tape(start + lane, party, seeds[start + lane][party]);
            }
            System.arraycopy(xor(xor(input, tapes[0][lane]), tapes[1][lane]), 0, tapes[2][lane], 0, input.length);
            liars[lie.liarOfRepetition().applyAsInt(start + lane)] |= 1 << lane;
        }
        Lanes[] parties = Arrays.stream(tapes).map(Lanes::of).toArray(Lanes[]::new);
        int[][] registers = evaluate(parties, circuit.inputCount() + lie.andGate(), liars);

        for (int party = 0; party < PARTIES; party++) {
            Lanes output = new Lanes(circuit.outputCount() / 8);
            for (int bit = 0; bit < circuit.outputCount(); bit++) {
                output.set(bit, registers[party][circuit.output(bit)]);
            }
            byte[][] shares = output.drain();
            byte[][] seen = parties[party].drain();
            for (int lane = 0; lane < Lanes.COUNT; lane++) {
                int repetition = start + lane;
                outputs[repetition][party] = shares[lane];
                views[repetition][party] = seen[lane];
                commitments[repetition][party] = hashes.commit(repetition, party, seeds[repetition][party], seen[lane]);
            }
        }
    }

    private int[][] evaluate(Lanes[] parties, int positionOfLie, int[] liars) {
        int[][] registers = new int[PARTIES][circuit.registerCount()];
        for (int party = 0; party < PARTIES; party++) {
            for (int bit = 0; bit < circuit.inputCount(); bit++) {
                registers[party][Circuit.FIRST_INPUT + bit] = parties[party].get(bit);
            }
        }
        int[] p0 = registers[0];
        int[] p1 = registers[1];
        int[] p2 = registers[2];
        p0[Circuit.TRUE] = -1;
        int position = circuit.inputCount();
        for (int gate = 0, end = circuit.gateCount(); gate < end; gate++) {
            int x = circuit.left(gate);
            int y = circuit.right(gate);
            int z = circuit.target(gate);
            if (!circuit.isAnd(gate)) {
                p0[z] = p0[x] ^ p0[y];
                p1[z] = p1[x] ^ p1[y];
                p2[z] = p2[x] ^ p2[y];
                continue;
            }
            int r0 = parties[0].get(position);
            int r1 = parties[1].get(position);
            int r2 = parties[2].get(position);
            int lying = position == positionOfLie ? -1 : 0;
            int z0 = (p0[x] & p0[y]) ^ (p1[x] & p0[y]) ^ (p0[x] & p1[y]) ^ r0 ^ r1 ^ (lying & liars[0]);
            int z1 = (p1[x] & p1[y]) ^ (p2[x] & p1[y]) ^ (p1[x] & p2[y]) ^ r1 ^ r2 ^ (lying & liars[1]);
            int z2 = (p2[x] & p2[y]) ^ (p0[x] & p2[y]) ^ (p2[x] & p0[y]) ^ r2 ^ r0 ^ (lying & liars[2]);
            p0[z] = z0;
            p1[z] = z1;
            p2[z] = z2;
            parties[0].set(position, z0);
            parties[1].set(position, z1);
            parties[2].set(position++, z2);
        }
        return registers;
    }
}
