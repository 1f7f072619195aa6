package org.cloakroom.core.circuit;

import static org.cloakroom.core.circuit.Words.add;
import static org.cloakroom.core.circuit.Words.rotateRight;
import static org.cloakroom.core.circuit.Words.shiftRight;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.cloakroom.core.encoding.Bytes;

/** SHA-256 as gates, in the notation of FIPS 180-4. The order of the AND gates is part of the proofs' format. */
public final class Sha256 {
    private static final int BLOCK_BITS = 512;
    private static final int ROUNDS = 64;
    private static final int[][] INITIAL_STATE = rootsOfPrimes(8, StrictMath::sqrt);
    private static final int[][] K = rootsOfPrimes(ROUNDS, StrictMath::cbrt);

    private Sha256() {}

    /** The 32-byte hash of a byte string. */
    public static int[] hash(CircuitBuilder circuit, int[] message) {
        int[] padded = CircuitBuilder.concat(message, CircuitBuilder.constant(padding(message.length / 8)));
        int[] state = Words.join(INITIAL_STATE);
        for (int at = 0; at < padded.length; at += BLOCK_BITS) {
            state = compress(circuit, state, Arrays.copyOfRange(padded, at, at + BLOCK_BITS));
        }
        return state;
    }

    /** The 32-byte state that follows a 32-byte state and a 64-byte block. */
    public static int[] compress(CircuitBuilder circuit, int[] state, int[] block) {
        int[][] w = schedule(circuit, block);
        int[][] before = Words.split(state);
        int[][] v = before;
        for (int t = 0; t < ROUNDS; t++) {
            v = round(circuit, v, add(circuit, K[t], w[t]));
        }
        int[][] after = new int[before.length][];
        for (int i = 0; i < after.length; i++) {
            after[i] = add(circuit, before[i], v[i]);
        }
        return Words.join(after);
    }

    private static int[][] schedule(CircuitBuilder circuit, int[] block) {
        int[][] w = Arrays.copyOf(Words.split(block), ROUNDS);
        for (int t = 16; t < ROUNDS; t++) {
            int[] sum = add(circuit, w[t - 7], smallSigma(circuit, w[t - 15], 7, 18, 3));
            sum = add(circuit, sum, w[t - 16]);
            w[t] = add(circuit, sum, smallSigma(circuit, w[t - 2], 17, 19, 10));
        }
        return w;
    }

    /** {@code v} holds the working variables a to h. */
    private static int[][] round(CircuitBuilder circuit, int[][] v, int[] constantPlusWord) {
        int[] t1 = add(circuit, constantPlusWord, v[7]);
        t1 = add(circuit, t1, Words.choose(circuit, v[4], v[5], v[6]));
        t1 = add(circuit, t1, bigSigma(circuit, v[4], 6, 11, 25));
        int[] t2 = add(circuit, Words.majority(circuit, v[0], v[1], v[2]), bigSigma(circuit, v[0], 2, 13, 22));
        int[] e = add(circuit, v[3], t1);
        int[] a = add(circuit, t1, t2);
        return new int[][] {a, v[0], v[1], v[2], e, v[4], v[5], v[6]};
    }

    private static int[] bigSigma(CircuitBuilder circuit, int[] x, int first, int second, int third) {
        return circuit.xor(circuit.xor(rotateRight(x, first), rotateRight(x, second)), rotateRight(x, third));
    }

    private static int[] smallSigma(CircuitBuilder circuit, int[] x, int first, int second, int shift) {
        return circuit.xor(circuit.xor(rotateRight(x, first), rotateRight(x, second)), shiftRight(x, shift));
    }

    private static Bytes padding(int messageLength) {
        int length = 1 + Math.floorMod(55 - messageLength, 64) + Long.BYTES;
        return Bytes.of(ByteBuffer.allocate(length)
                .put(0, (byte) 0x80)
                .putLong(length - Long.BYTES, 8L * messageLength)
                .array());
    }

    /** The first 32 bits after the point, which is how the standard defines its constants. */
    private static int[][] rootsOfPrimes(int count, DoubleUnaryOperator root) {
        return IntStream.iterate(2, n -> n + 1)
                .filter(n -> IntStream.range(2, n).noneMatch(divisor -> n % divisor == 0))
                .limit(count)
                .mapToObj(prime -> Words.constant((int) (long) (root.applyAsDouble(prime) * 0x1p32)))
                .toArray(int[][]::new);
    }
}
