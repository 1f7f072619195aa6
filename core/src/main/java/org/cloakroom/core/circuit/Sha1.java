package org.cloakroom.core.circuit;

import static org.cloakroom.core.circuit.Words.add;

import java.util.Arrays;

/** SHA-1 as gates, in the notation of FIPS 180-4. Only for HMAC, which needs no resistance to collisions. */
public final class Sha1 implements HashFunction {
    public static final HashFunction SHA1 = new Sha1();

    private static final int BITS = 32;
    private static final int ROUNDS = 80;
    private static final int[][] K = words(0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6);

    private Sha1() {}

    @Override
    public int blockBytes() {
        return 64;
    }

    @Override
    public int[] initialState() {
        return Words.join(words(0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0));
    }

    @Override
    public int[] compress(CircuitBuilder circuit, int[] state, int[] block) {
        int[][] w = Arrays.copyOf(Words.split(block, BITS), ROUNDS);
        for (int t = 16; t < ROUNDS; t++) {
            w[t] = rotateLeft(circuit.xor(parity(circuit, w[t - 3], w[t - 8], w[t - 14]), w[t - 16]), 1);
        }
        int[][] before = Words.split(state, BITS);
        int[][] v = before;
        for (int t = 0; t < ROUNDS; t++) {
            v = round(circuit, v, w[t], t / 20);
        }
        for (int i = 0; i < v.length; i++) {
            v[i] = add(circuit, before[i], v[i]);
        }
        return Words.join(v);
    }

    /** {@code v} holds the working variables a to e. */
    private static int[][] round(CircuitBuilder circuit, int[][] v, int[] word, int quarter) {
        int[] sum = add(circuit, add(circuit, K[quarter], word), v[4]);
        int[] f =
                switch (quarter) {
                    case 0 -> Words.choose(circuit, v[1], v[2], v[3]);
                    case 2 -> Words.majority(circuit, v[1], v[2], v[3]);
                    default -> parity(circuit, v[1], v[2], v[3]);
                };
        int[] a = add(circuit, add(circuit, sum, f), rotateLeft(v[0], 5));
        return new int[][] {a, v[0], rotateLeft(v[1], 30), v[2], v[3]};
    }

    private static int[] parity(CircuitBuilder circuit, int[] x, int[] y, int[] z) {
        return circuit.xor(circuit.xor(x, y), z);
    }

    private static int[] rotateLeft(int[] x, int distance) {
        return Words.rotateRight(x, BITS - distance);
    }

    private static int[][] words(int... values) {
        return Arrays.stream(values)
                .mapToObj(value -> Words.constant(value, BITS))
                .toArray(int[][]::new);
    }
}
