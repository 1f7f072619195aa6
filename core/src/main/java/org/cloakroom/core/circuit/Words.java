package org.cloakroom.core.circuit;

import static org.cloakroom.core.circuit.Circuit.FALSE;
import static org.cloakroom.core.circuit.Circuit.TRUE;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Gadgets on 32-bit words. A word is 32 wires, from its lowest bit. None takes over one AND gate a bit. */
public final class Words {
    public static final int BITS = 32;

    private Words() {}

    public static int[] constant(int value) {
        return word(bit -> ((value >>> bit) & 1) == 1 ? TRUE : FALSE);
    }

    /** Reads a byte string as big-endian words. */
    public static int[][] split(int[] bytes) {
        int[][] words = new int[bytes.length / BITS][];
        Arrays.setAll(words, index -> word(bit -> bytes[BITS * index + swapBytes(bit)]));
        return words;
    }

    /** The inverse of {@link #split}. */
    public static int[] join(int[][] words) {
        int[] bytes = new int[BITS * words.length];
        Arrays.setAll(bytes, bit -> words[bit / BITS][swapBytes(bit % BITS)]);
        return bytes;
    }

    public static int[] rotateRight(int[] x, int distance) {
        return word(bit -> x[(bit + distance) % BITS]);
    }

    public static int[] shiftRight(int[] x, int distance) {
        return word(bit -> bit + distance < BITS ? x[bit + distance] : FALSE);
    }

    /** Modulo 2^32. */
    public static int[] add(CircuitBuilder circuit, int[] x, int[] y) {
        int[] sum = new int[BITS];
        int carry = FALSE;
        for (int bit = 0; bit < BITS; bit++) {
            int partial = circuit.xor(x[bit], carry);
            sum[bit] = circuit.xor(partial, y[bit]);
            if (bit < BITS - 1) {
                carry = circuit.xor(carry, circuit.and(partial, circuit.xor(y[bit], carry)));
            }
        }
        return sum;
    }

    /** The bits of {@code y} where {@code x} is 1, and of {@code z} elsewhere. */
    public static int[] choose(CircuitBuilder circuit, int[] x, int[] y, int[] z) {
        return word(bit -> circuit.xor(z[bit], circuit.and(x[bit], circuit.xor(y[bit], z[bit]))));
    }

    public static int[] majority(CircuitBuilder circuit, int[] x, int[] y, int[] z) {
        return word(bit -> circuit.xor(z[bit], circuit.and(circuit.xor(x[bit], z[bit]), circuit.xor(y[bit], z[bit]))));
    }

    private static int swapBytes(int bit) {
        return bit ^ 24;
    }

    private static int[] word(IntUnaryOperator wireOfBit) {
        int[] word = new int[BITS];
        Arrays.setAll(word, wireOfBit);
        return word;
    }
}
