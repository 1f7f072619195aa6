package org.cloakroom.core.totp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.core.testing.Limits.assertAtMost;
import static org.cloakroom.core.testing.Limits.assertMalformed;
import static org.cloakroom.core.testing.Limits.assertRange;
import static org.cloakroom.core.testing.Limits.zeros;

import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.groups.Randomness;
import org.cloakroom.core.testing.SeededRandomness;
import org.cloakroom.core.testing.TestPasswords;
import org.junit.jupiter.api.Test;

/** The checks that come before any circuit. */
class CodeLimitsTest {
    private static final long NOW = 1_800_000_000;

    private final Randomness randomness = new SeededRandomness("codes' limits");

    @Test
    void aSuiteIsSomeOfThreeAlgorithms() {
        assertRange(1, 7, "no such suite", Suite::new);
    }

    @Test
    void aThiefCannotHideALaterTimeAboveTheBitsThatTheCircuitReads() {
        long first = 1L << CodeCircuit.TIME_BITS;

        assertThat(login(first - 1, 1).isTimely(first)).isTrue();
        assertMalformed("out of range", () -> login(first, 1));
    }

    @Test
    void theClocksMayDifferByHalfAMinuteEitherWay() {
        CodeLogin login = login(NOW, 1);

        assertThat(Stream.of(-31, -30, 30, 31).map(skew -> login.isTimely(NOW + skew)))
                .containsExactly(false, true, true, false);
    }

    @Test
    void aListHoldsAsManyIdsAsAVaultAndNoMore() {
        assertAtMost(256, "1 to 256 ids", count -> login(NOW, count));
    }

    @Test
    void aShiftHasItsFullLength() {
        CodeShare share = CodeShare.read(new Decoder(zeros(CodeShare.LENGTH)));

        assertRange(32, 32, "32 bytes", length -> share.shifted(zeros(length), zeros(16)));
    }

    private CodeLogin login(long time, int count) {
        List<Bytes> ids = TestPasswords.randomIds(count, randomness);
        return CodeLogin.read(new Decoder(new Encoder()
                .u64(time)
                .fixed(TestPasswords.encodeList(ids))
                .fixed(new TestPasswords(randomness)
                        .login(ids.subList(0, 1), 0, Bytes.EMPTY)
                        .request())
                .blob(Bytes.EMPTY)
                .finish()));
    }
}
