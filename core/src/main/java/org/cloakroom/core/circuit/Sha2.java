package org.cloakroom.core.circuit;

import static org.cloakroom.core.circuit.Words.add;
import static org.cloakroom.core.circuit.Words.rotateRight;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** SHA-256 and SHA-512 as gates, in the notation of FIPS 180-4. */
public final class Sha2 implements HashFunction {
    public static final HashFunction SHA256 = new Sha2(
            32,
            64,
            List.of(new Sigma(2, 13, 22), new Sigma(6, 11, 25)),
            List.of(new Sigma(7, 18, 3), new Sigma(17, 19, 10)));
    public static final HashFunction SHA512 = new Sha2(
            64,
            80,
            List.of(new Sigma(28, 34, 39), new Sigma(14, 18, 41)),
            List.of(new Sigma(1, 8, 7), new Sigma(19, 61, 6)));

    private record Sigma(int first, int second, int third) {
        int[] big(CircuitBuilder circuit, int[] x) {
            return circuit.xor(circuit.xor(rotateRight(x, first), rotateRight(x, second)), rotateRight(x, third));
        }

        int[] small(CircuitBuilder circuit, int[] x) {
            return circuit.xor(circuit.xor(rotateRight(x, first), rotateRight(x, second)), Words.shiftRight(x, third));
        }
    }

    private final int bits;
    private final List<Sigma> ofState;
    private final List<Sigma> ofSchedule;
    private final int[][] initialState;
    private final int[][] k;

    private Sha2(int bits, int rounds, List<Sigma> ofState, List<Sigma> ofSchedule) {
        this.bits = bits;
        this.ofState = ofState;
        this.ofSchedule = ofSchedule;
        initialState = rootsOfPrimes(8, 2, bits);
        k = rootsOfPrimes(rounds, 3, bits);
    }

    @Override
    public int blockBytes() {
        return 2 * bits;
    }

    @Override
    public int[] initialState() {
        return Words.join(initialState);
    }

    @Override
    public int[] compress(CircuitBuilder circuit, int[] state, int[] block) {
        int[][] w = schedule(circuit, block);
        int[][] before = Words.split(state, bits);
        int[][] v = before;
        for (int t = 0; t < k.length; t++) {
            v = round(circuit, v, add(circuit, k[t], w[t]));
        }
        for (int i = 0; i < v.length; i++) {
            v[i] = add(circuit, before[i], v[i]);
        }
        return Words.join(v);
    }

    private int[][] schedule(CircuitBuilder circuit, int[] block) {
        int[][] w = Arrays.copyOf(Words.split(block, bits), k.length);
        for (int t = 16; t < w.length; t++) {
            int[] sum = add(circuit, w[t - 7], ofSchedule.get(0).small(circuit, w[t - 15]));
            sum = add(circuit, sum, w[t - 16]);
            w[t] = add(circuit, sum, ofSchedule.get(1).small(circuit, w[t - 2]));
        }
        return w;
    }

    /** {@code v} holds the working variables a to h. */
    private int[][] round(CircuitBuilder circuit, int[][] v, int[] constantPlusWord) {
        int[] t1 = add(circuit, constantPlusWord, v[7]);
        t1 = add(circuit, t1, Words.choose(circuit, v[4], v[5], v[6]));
        t1 = add(circuit, t1, ofState.get(1).big(circuit, v[4]));
        int[] t2 = add(
                circuit,
                Words.majority(circuit, v[0], v[1], v[2]),
                ofState.get(0).big(circuit, v[0]));
        int[] e = add(circuit, v[3], t1);
        int[] a = add(circuit, t1, t2);
        return new int[][] {a, v[0], v[1], v[2], e, v[4], v[5], v[6]};
    }

    /** The first bits after the point, which is how the standard defines its constants. */
    private static int[][] rootsOfPrimes(int count, int degree, int bits) {
        return IntStream.iterate(2, n -> n + 1)
                .filter(n -> IntStream.range(2, n).noneMatch(divisor -> n % divisor == 0))
                .limit(count)
                .mapToObj(prime -> root(BigInteger.valueOf(prime).shiftLeft(degree * bits), degree))
                .map(root -> Words.constant(root.longValue(), bits))
                .toArray(int[][]::new);
    }

    private static BigInteger root(BigInteger value, int degree) {
        BigInteger root = BigInteger.ZERO;
        for (int bit = value.bitLength() / degree; bit >= 0; bit--) {
            if (root.setBit(bit).pow(degree).compareTo(value) <= 0) {
                root = root.setBit(bit);
            }
        }
        return root;
    }
}
