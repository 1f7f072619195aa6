package org.cloakroom.core.circuit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloakroom.core.circuit.Circuit.FALSE;
import static org.cloakroom.core.circuit.Circuit.TRUE;
import static org.cloakroom.core.testing.TestCircuits.evaluate;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.testing.SeededRandomness;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CircuitTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 55, 56, 64, 69, 111, 112, 128})
    void hashesAsThePlatformDoes(int length) throws NoSuchAlgorithmException {
        Bytes message = new SeededRandomness("message").bytes(length);
        for (var hash : Map.of("SHA-1", Sha1.SHA1, "SHA-256", Sha2.SHA256, "SHA-512", Sha2.SHA512)
                .entrySet()) {
            CircuitBuilder builder = new CircuitBuilder(8 * length);
            Circuit circuit = builder.build(hash.getValue().hash(builder, builder.inputs(0, 8 * length)));

            assertThat(evaluate(circuit, message).toArray())
                    .isEqualTo(MessageDigest.getInstance(hash.getKey()).digest(message.toArray()));
        }
    }

    @Test
    void hashesAConstantWithNoGates() {
        CircuitBuilder builder = new CircuitBuilder(0);
        Circuit circuit = builder.build(Sha2.SHA256.hash(builder, CircuitBuilder.constant(Bytes.utf8("abc"))));

        assertThat(circuit.gateCount()).isZero();
        assertThat(evaluate(circuit, Bytes.EMPTY)).isEqualTo(Bytes.utf8("abc").sha256());
    }

    @Test
    void compressesWithOneAndGateABitAndFewRegisters() {
        CircuitBuilder builder = new CircuitBuilder(768);
        Circuit circuit =
                builder.build(Sha2.SHA256.compress(builder, builder.inputs(0, 256), builder.inputs(256, 512)));

        assertThat(circuit.andCount()).isBetween(22_000, 600 * 31 + 128 * 32);
        assertThat(circuit.registerCount()).isLessThan(4096);
    }

    @Property(tries = 200, seed = "256")
    void addsVariablesAndConstants(@ForAll int x, @ForAll int y) {
        CircuitBuilder builder = new CircuitBuilder(64);
        int[][] words = Words.split(builder.inputs(0, 64), 32);
        Circuit circuit = builder.build(Words.join(new int[][] {
            Words.add(builder, words[0], words[1]),
            Words.add(builder, Words.constant(x, 32), words[1]),
            Words.add(builder, words[0], Words.constant(y, 32))
        }));

        assertThat(evaluate(circuit, words(x, y))).isEqualTo(words(x + y, x + y, x + y));
    }

    @Test
    void keepsOutputsThatAreAlsoOperandsOrInputsOrConstants() {
        CircuitBuilder builder = new CircuitBuilder(2);
        int[] in = builder.inputs(0, 2);
        int both = builder.and(in[0], in[1]);
        builder.xor(both, in[0]);
        int notBoth = builder.xor(both, TRUE);
        Circuit circuit = builder.build(new int[] {both, notBoth, both, in[1], TRUE, FALSE, FALSE, FALSE});

        assertThat(evaluate(circuit, Bytes.of(new byte[] {0b11})).toArray()).containsExactly(0b11101);
        assertThat(evaluate(circuit, Bytes.of(new byte[] {0b01})).toArray()).containsExactly(0b10010);
    }

    @Test
    void refusesInputsThatItDoesNotHave() {
        assertThatThrownBy(() -> new CircuitBuilder(8).inputs(1, 8)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    private static Bytes words(int... values) {
        Encoder out = new Encoder();
        Arrays.stream(values).mapToObj(Bytes::u32).forEach(out::fixed);
        return out.finish();
    }
}
