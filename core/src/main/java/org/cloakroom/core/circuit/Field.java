package org.cloakroom.core.circuit;

import java.util.Arrays;

/** GF(2^48), modulo x^48 + x^5 + x^3 + x^2 + 1. A word lists a polynomial's coefficients from the lowest. */
public final class Field {
    public static final int BITS = 48;

    private static final int[] MODULUS = {0, 2, 3, 5};

    private Field() {}

    /** 486 AND gates. */
    public static int[] multiply(CircuitBuilder circuit, int[] x, int[] y) {
        return reduce(circuit, karatsuba(circuit, x, y));
    }

    /** No AND gate. */
    public static int[] square(CircuitBuilder circuit, int[] x) {
        int[] spread = new int[2 * x.length];
        Arrays.setAll(spread, bit -> bit % 2 == 0 ? x[bit / 2] : Circuit.FALSE);
        return reduce(circuit, spread);
    }

    private static int[] karatsuba(CircuitBuilder circuit, int[] x, int[] y) {
        // Halves while it can. Three parts take six products, which is one fewer than uneven halves do.
        int count = x.length % 2 == 0 ? 2 : x.length;
        if (count == 1) {
            return new int[] {circuit.and(x[0], y[0])};
        }
        int size = x.length / count;
        int[][] xs = parts(x, count);
        int[][] ys = parts(y, count);
        int[][] alone = new int[count][];
        Arrays.setAll(alone, i -> karatsuba(circuit, xs[i], ys[i]));
        int[] product = new int[2 * x.length - 1];
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < count; j++) {
                addAt(circuit, product, (i + j) * size, alone[i]);
            }
            for (int j = i + 1; j < count; j++) {
                int[] both = karatsuba(circuit, circuit.xor(xs[i], xs[j]), circuit.xor(ys[i], ys[j]));
                addAt(circuit, product, (i + j) * size, both);
            }
        }
        return product;
    }

    private static int[][] parts(int[] x, int count) {
        int size = x.length / count;
        int[][] parts = new int[count][];
        Arrays.setAll(parts, i -> Arrays.copyOfRange(x, i * size, (i + 1) * size));
        return parts;
    }

    private static int[] reduce(CircuitBuilder circuit, int[] product) {
        for (int highest = product.length - 1; highest >= BITS; highest--) {
            for (int power : MODULUS) {
                addAt(circuit, product, highest - BITS + power, product[highest]);
            }
        }
        return Arrays.copyOf(product, BITS);
    }

    private static void addAt(CircuitBuilder circuit, int[] sum, int offset, int... term) {
        for (int bit = 0; bit < term.length; bit++) {
            sum[offset + bit] = circuit.xor(sum[offset + bit], term[bit]);
        }
    }
}
