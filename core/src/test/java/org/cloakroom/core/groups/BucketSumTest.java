package org.cloakroom.core.groups;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import org.cloakroom.core.testing.SeededRandomness;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BucketSumTest {
    private final Randomness randomness = new SeededRandomness("buckets");

    /** The sizes reach different window widths. Buckets meet equal points, opposite points and the identity. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 7, 40, 170, 400, 1000, 2100, 8300})
    void agreesWithOneMultiplication(int size) {
        Scalar t = Scalar.random(randomness);
        List<Scalar> logarithms = List.of(t, t, t.negate(), Scalar.ZERO, Scalar.ONE);
        List<G1> bases = logarithms.stream().map(G1.GENERATOR::times).toList();
        List<Scalar> edges = List.of(
                Scalar.ONE.negate(),
                Scalar.ZERO,
                Scalar.ONE,
                Scalar.of(BigInteger.ONE.shiftLeft(254)),
                Scalar.of(BigInteger.ONE.shiftLeft(254).subtract(BigInteger.ONE)));
        BucketSum sum = new BucketSum();
        Scalar expected = Scalar.ZERO;
        for (int i = 0; i < size; i++) {
            Scalar scalar = i % 3 == 1 ? edges.get(i / 7 % edges.size()) : Scalar.random(randomness);
            sum.add(bases.get(i % bases.size()), scalar);
            expected = expected.plus(scalar.times(logarithms.get(i % bases.size())));
        }

        assertThat(sum.total()).isEqualTo(G1.GENERATOR.times(expected));
    }
}
