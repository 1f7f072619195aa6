package org.cloakroom.core.zkb;

import java.util.List;
import org.cloakroom.core.circuit.Circuit;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;

/** Replays the two opened parties of 32 repetitions at once, and so recovers what the prover must have hashed. */
final class Replay {
    private final Claim claim;
    private final Circuit circuit;
    private final Views views;

    Replay(Claim claim, Bytes salt) {
        this.claim = claim;
        this.circuit = claim.circuit();
        this.views = new Views(circuit, salt);
    }

    /** Appends to the transcript the repetitions from {@code start} on, of which there is one opening for each lane. */
    void run(int start, List<Opening> openings, Encoder transcript) {
        byte[][] firstMasks = new byte[Lanes.COUNT][];
        byte[][] secondViews = new byte[Lanes.COUNT][];
        long one = 0;
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
            Opening opening = openings.get(lane);
            firstMasks[lane] = tape(start + lane, opening.first(), opening.firstSeed(), opening);
            secondViews[lane] = tape(start + lane, opening.second(), opening.secondSeed(), opening);
            takeGates(firstMasks[lane], secondViews[lane], opening.secondGates().toArray());
            // Party 0 holds the constant.
            one |= pair(opening.first() == 0 ? 1 << lane : 0, opening.second() == 0 ? 1 << lane : 0);
        }

        Lanes first = Lanes.of(firstMasks);
        long[] registers = evaluate(one, first, Lanes.of(secondViews));
        byte[][] firstViews = first.drain();
        byte[][] firstOutputs = outputs(registers, 0);
        byte[][] secondOutputs = outputs(registers, Lanes.COUNT);

        for (int lane = 0; lane < Lanes.COUNT; lane++) {
            Opening opening = openings.get(lane);
            byte[][] commitments = new byte[ZkbProof.PARTIES][];
            commitments[opening.first()] =
                    views.commit(start + lane, opening.first(), opening.firstSeed(), firstViews[lane]);
            commitments[opening.second()] =
                    views.commit(start + lane, opening.second(), opening.secondSeed(), secondViews[lane]);
            commitments[opening.hidden()] = opening.hiddenCommitment().toArray();
            byte[][] outputs = new byte[ZkbProof.PARTIES][];
            outputs[opening.first()] = firstOutputs[lane];
            outputs[opening.second()] = secondOutputs[lane];
            outputs[opening.hidden()] = remainder(firstOutputs[lane], secondOutputs[lane]);
            for (int party = 0; party < ZkbProof.PARTIES; party++) {
                transcript.fixed(Bytes.of(commitments[party])).fixed(Bytes.of(outputs[party]));
            }
        }
    }

    private byte[] tape(int repetition, int party, Bytes seed, Opening opening) {
        byte[] tape = views.tape(repetition, party, seed);
        if (party == ZkbProof.PARTIES - 1) {
            System.arraycopy(opening.lastInput().toArray(), 0, tape, 0, circuit.inputCount() / 8);
        }
        return tape;
    }

    /** A gate's mask is the XOR of both tapes. That done, the second tape makes way for the second party's view. */
    private static void takeGates(byte[] firstTape, byte[] secondTape, byte[] secondGates) {
        int from = secondTape.length - secondGates.length;
        for (int i = from; i < firstTape.length; i++) {
            firstTape[i] ^= secondTape[i];
        }
        System.arraycopy(secondGates, 0, secondTape, from, secondGates.length);
    }

    /** Overwrites the first party's masks with its view. A register holds the shares of both parties. */
    private long[] evaluate(long one, Lanes first, Lanes second) {
        long[] registers = new long[circuit.registerCount()];
        registers[Circuit.TRUE] = one;
        int position = 0;
        for (; position < circuit.inputCount(); position++) {
            registers[Circuit.FIRST_INPUT + position] = pair(first.get(position), second.get(position));
        }
        for (int gate = 0, end = circuit.gateCount(); gate < end; gate++) {
            long x = registers[circuit.left(gate)];
            long y = registers[circuit.right(gate)];
            if (circuit.isAnd(gate)) {
                int share = (int) ((x & y) ^ ((x >>> 32) & y) ^ (x & (y >>> 32))) ^ first.get(position);
                first.set(position, share);
                registers[circuit.target(gate)] = pair(share, second.get(position++));
            } else {
                registers[circuit.target(gate)] = x ^ y;
            }
        }
        return registers;
    }

    private byte[][] outputs(long[] registers, int shift) {
        Lanes shares = new Lanes(claim.output().length());
        for (int bit = 0; bit < circuit.outputCount(); bit++) {
            shares.set(bit, (int) (registers[circuit.output(bit)] >>> shift));
        }
        return shares.drain();
    }

    /** The share that makes the three add up to the claimed output. */
    private byte[] remainder(byte[] first, byte[] second) {
        byte[] share = claim.output().toArray();
        for (int i = 0; i < share.length; i++) {
            share[i] ^= (byte) (first[i] ^ second[i]);
        }
        return share;
    }

    private static long pair(int first, int second) {
        return Integer.toUnsignedLong(first) | ((long) second << 32);
    }
}
