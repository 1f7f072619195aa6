package org.cloakroom.core.groups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.core.testing.BadPoints.ORDER;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.cloakroom.core.encoding.Bytes;
import org.junit.jupiter.api.Test;

class GroupPropertiesTest {
    private static final G1 POINT = G1.hash("TEST", List.of());
    private static final G1 TABLED = POINT.fixedBase();

    static {
        for (int i = 0; i <= FixedBaseTable.USES_BEFORE_BUILDING; i++) {
            TABLED.timesPublic(Scalar.ONE);
        }
    }

    @Provide
    Arbitrary<BigInteger> scalars() {
        return Arbitraries.oneOf(
                Arbitraries.of(BigInteger.ZERO, BigInteger.ONE, ORDER.subtract(BigInteger.ONE)),
                // Digits on both sides of the table's carry.
                Arbitraries.of("00", "7f", "80", "81", "ff")
                        .list()
                        .ofSize(31)
                        .map(digits -> new BigInteger(String.join("", digits), 16)),
                Arbitraries.randomValue(random -> new BigInteger(300, random).mod(ORDER)));
    }

    @Property(seed = "1", tries = 300)
    void arithmeticMatchesIntegersIncludingZero(@ForAll("scalars") BigInteger a, @ForAll("scalars") BigInteger b) {
        assertThat(integer(Scalar.of(a).plus(Scalar.of(b)))).isEqualTo(a.add(b).mod(ORDER));
        assertThat(integer(Scalar.of(a).minus(Scalar.of(b))))
                .isEqualTo(a.subtract(b).mod(ORDER));
        assertThat(integer(Scalar.of(a).times(Scalar.of(b))))
                .isEqualTo(a.multiply(b).mod(ORDER));
        assertThat(Scalar.decode(Scalar.of(a).encode())).isEqualTo(Scalar.of(a));
    }

    @Property(seed = "2", tries = 300)
    void everyMultiplicationAgreesAndLeavesItsBaseAlone(@ForAll("scalars") BigInteger value) {
        Scalar scalar = Scalar.of(value);
        G1 expected = POINT.times(scalar);

        assertThat(POINT.timesPublic(scalar)).isEqualTo(expected);
        assertThat(TABLED.timesPublic(scalar)).isEqualTo(expected);
        assertThat(POINT).isEqualTo(G1.hash("TEST", List.of()));
    }

    @Property(seed = "3", tries = 30)
    void pairingsHoldExactlyWhenTheExponentsMatch(@ForAll("scalars") BigInteger a, @ForAll("scalars") BigInteger b) {
        PairingCheck check = new PairingCheck()
                .require(POINT.times(Scalar.of(a)), G2.GENERATOR, POINT, G2.GENERATOR.times(Scalar.of(b)));

        assertThat(check.holds(Randomness.secure())).isEqualTo(a.equals(b));
    }

    @Test
    void aConstantCountsAsItsPairingInEveryCheck() {
        G2 twice = G2.GENERATOR.plus(G2.GENERATOR);
        G1 g = G1.GENERATOR;
        PairingCheck.Constant constant = new PairingCheck.Constant(twice);

        assertThat(List.of(3, 2, 3, 1))
                .map(times -> new PairingCheck(constant, g, G2.GENERATOR, g.times(Scalar.of(times)), G2.GENERATOR)
                        .require(POINT, twice, POINT.plus(POINT), G2.GENERATOR)
                        .holds(Randomness.secure()))
                .containsExactly(true, false, true, false);
        assertThat(new PairingCheck(constant, g, twice, g, twice).holds(Randomness.secure()))
                .as("with nothing left but the constant")
                .isFalse();
        assertThat(new PairingCheck(new PairingCheck.Constant(twice.times(Scalar.ZERO)), g, twice, g, twice)
                        .holds(Randomness.secure()))
                .isTrue();
    }

    @Test
    void eachEquationGetsItsOwnWeight() {
        G1 twice = POINT.plus(POINT);
        PairingCheck errorsCancel = new PairingCheck()
                .require(POINT, G2.GENERATOR.times(Scalar.of(2)), twice, G2.GENERATOR)
                .require(POINT, G2.GENERATOR, twice, G2.GENERATOR)
                .require(twice, G2.GENERATOR, POINT, G2.GENERATOR);

        List<Integer> bytesDrawn = new ArrayList<>();

        assertThat(errorsCancel.holds(length -> {
                    bytesDrawn.add(length);
                    return Randomness.secure().bytes(length);
                }))
                .isFalse();
        assertThat(bytesDrawn).containsExactly(16, 16);
    }

    @Test
    void uncompressedPointsAreRefused() {
        Bytes uncompressed = Bytes.of(supranational.blst.P1.generator().serialize());

        assertThatThrownBy(() -> G1.decode(uncompressed)).hasMessage("a point is not compressed");
    }

    @Test
    void secretsPrintRedacted() {
        assertThat(List.of(Scalar.of(123456), POINT, G2.GENERATOR, Bytes.utf8("secret")))
                .hasToString("[Scalar[redacted], G1[redacted], G2[redacted], Bytes[6]]");
    }

    private static BigInteger integer(Scalar scalar) {
        return new BigInteger(1, scalar.encode().toArray());
    }
}
