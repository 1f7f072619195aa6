package org.cloakroom.log.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.core.testing.Limits.assertMalformed;

import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
    @ParameterizedTest
    @ValueSource(longs = {1L << 31, (1L << 32) - 1})
    void aPeersCountThatFitsNoIntIsMalformed(long count) {
        assertMalformed("too large", () -> Wire.range(range(count)));
        assertMalformed("too large", () -> Wire.summaries(summaries(count)));
        assertMalformed("too large", () -> Register.read(register(count)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, Integer.MAX_VALUE})
    void aCountThatFitsMustBeFollowedByAsMuch(int count) {
        assertThat(Wire.range(range(count)).limit()).isEqualTo(count);
        assertMalformed("truncated", () -> Wire.summaries(summaries(count)));
        assertMalformed("truncated", () -> Register.read(register(count)));
    }

    private static Decoder range(long limit) {
        return new Decoder(new Encoder().u8(0).text("").text("").u32(limit).finish());
    }

    private static Decoder summaries(long count) {
        return new Decoder(new Encoder().u32(count).finish());
    }

    private static Decoder register(long valueLength) {
        return new Decoder(Ballot.NONE
                .writeTo(new Encoder())
                .u64(1)
                .u8(0)
                .flag(true)
                .u32(valueLength)
                .finish());
    }
}
