package org.cloakroom.core.circuit;

import static org.cloakroom.core.circuit.Circuit.FALSE;
import static org.cloakroom.core.circuit.Circuit.TRUE;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Gadgets on words. A word is wires from its lowest bit. None takes over one AND gate a bit. */
public final class Words {
    private Words() {}

    public static int[] constant(long value, int bits) {
        return word(bits, bit -> ((value >>> bit) & 1) == 1 ? TRUE : FALSE);
    }

    /** Reads a byte string as big-endian words of 32 or 64 bits. */
    public static int[][] split(int[] bytes, int bits) {
        int[][] words = new int[bytes.length / bits][];
        Arrays.setAll(words, index -> swapBytes(Arrays.copyOfRange(bytes, bits * index, bits * (index + 1))));
        return words;
    }

    /** The inverse of {@link #split}. */
    public static int[] join(int[]... words) {
        return CircuitBuilder.concat(Arrays.stream(words).map(Words::swapBytes).toArray(int[][]::new));
    }

    public static int[] rotateRight(int[] x, int distance) {
        return word(x.length, bit -> x[(bit + distance) % x.length]);
    }

    public static int[] shiftRight(int[] x, int distance) {
        return word(x.length, bit -> bit + distance < x.length ? x[bit + distance] : FALSE);
    }

    /** Drops the last carry. */
    public static int[] add(CircuitBuilder circuit, int[] x, int[] y) {
        int[] sum = new int[x.length];
        int carry = FALSE;
        for (int bit = 0; bit < x.length; bit++) {
            int partial = circuit.xor(x[bit], carry);
            sum[bit] = circuit.xor(partial, y[bit]);
            if (bit < x.length - 1) {
                carry = circuit.xor(carry, circuit.and(partial, circuit.xor(y[bit], carry)));
            }
        }
        return sum;
    }

    /** The bits of {@code y} where {@code x} is 1, and of {@code z} elsewhere. */
    public static int[] choose(CircuitBuilder circuit, int[] x, int[] y, int[] z) {
        return word(z.length, bit -> circuit.xor(z[bit], circuit.and(x[bit], circuit.xor(y[bit], z[bit]))));
    }

    /** {@code y} if the one wire is 1, and otherwise {@code z}. */
    public static int[] select(CircuitBuilder circuit, int wire, int[] y, int[] z) {
        return choose(circuit, word(z.length, bit -> wire), y, z);
    }

    public static int[] majority(CircuitBuilder circuit, int[] x, int[] y, int[] z) {
        return word(
                z.length,
                bit -> circuit.xor(z[bit], circuit.and(circuit.xor(x[bit], z[bit]), circuit.xor(y[bit], z[bit]))));
    }

    private static int[] swapBytes(int[] x) {
        return word(x.length, bit -> x[bit ^ (x.length - 8)]);
    }

    private static int[] word(int bits, IntUnaryOperator wireOfBit) {
        int[] word = new int[bits];
        Arrays.setAll(word, wireOfBit);
        return word;
    }
}
