package org.cloakroom.core.p256;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.core.testing.TestP256.N;
import static org.cloakroom.core.testing.TestP256.encode;

import java.math.BigInteger;
import java.util.Arrays;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.testing.TestP256;
import org.junit.jupiter.api.Test;

class P256ScalarTest {
    @Property(tries = 1000, seed = "256")
    void computesAsBigIntegerDoes(@ForAll("scalars") BigInteger a, @ForAll("scalars") BigInteger b) {
        P256Scalar x = P256Scalar.decode(encode(a));
        P256Scalar y = P256Scalar.decode(encode(b));

        assertThat(x.plus(y).encode()).isEqualTo(encode(a.add(b)));
        assertThat(x.minus(y).encode()).isEqualTo(encode(a.subtract(b)));
        assertThat(x.times(y).encode()).isEqualTo(encode(a.multiply(b)));
    }

    @Test
    void reducesADigestAboveTheOrder() {
        byte[] digest = new byte[32];
        Arrays.fill(digest, (byte) -1);

        assertThat(P256Scalar.reduce(Bytes.of(digest)).encode()).isEqualTo(encode(new BigInteger(1, digest)));
    }

    /** Random ones, and those next to where a carry or a reduction sets in. */
    @Provide
    Arbitrary<BigInteger> scalars() {
        return Arbitraries.oneOf(
                Arbitraries.integers().map(n -> TestP256.scalar(Bytes.u32(n).sha256())),
                Arbitraries.of(ZERO, N.shiftRight(1), ONE.shiftLeft(255), ONE.shiftLeft(256), ONE.shiftLeft(32))
                        .flatMap(edge -> Arbitraries.longs().between(-2, 2).map(n -> edge.add(BigInteger.valueOf(n)))));
    }
}
