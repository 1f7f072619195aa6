package org.cloakroom.core.totp;

import java.util.Arrays;
import java.util.List;
import org.cloakroom.core.circuit.CircuitBuilder;
import org.cloakroom.core.circuit.Field;
import org.cloakroom.core.circuit.HashFunction;
import org.cloakroom.core.circuit.Numbers;
import org.cloakroom.core.circuit.Sha1;
import org.cloakroom.core.circuit.Sha2;
import org.cloakroom.core.circuit.Words;
import org.cloakroom.core.garbling.Plan;

/** From {@code r ‖ tag ‖ body ‖ time} to a code's 31 bits, and a bit that says whether the tag fits. */
public final class CodeCircuit {
    /** In the order of their numbers. */
    public static final List<HashFunction> ALGORITHMS = List.of(Sha1.SHA1, Sha2.SHA256, Sha2.SHA512);

    public static final int TIME_BITS = 40;
    public static final int PERIOD_BITS = 14;
    public static final int HEADER_BITS = 16;

    private static final int CODE_BITS = 31;

    private CodeCircuit() {}

    static Plan build(List<HashFunction> algorithms) {
        int stateBits = algorithms.stream()
                .mapToInt(hash -> hash.initialState().length)
                .max()
                .orElseThrow();
        int bodyBits = (HEADER_BITS + 2 * stateBits + Field.BITS - 1) / Field.BITS * Field.BITS;
        int shared = 2 * Field.BITS + bodyBits;
        CircuitBuilder circuit = new CircuitBuilder(shared + TIME_BITS);
        int[] body = circuit.inputs(2 * Field.BITS, bodyBits);

        int[] tag = tagOf(circuit, circuit.inputs(0, Field.BITS), body);
        int intact = Numbers.equal(circuit, tag, circuit.inputs(Field.BITS, Field.BITS));
        int[] steps = Numbers.divide(circuit, circuit.inputs(shared, TIME_BITS), Arrays.copyOf(body, PERIOD_BITS));
        int[] counter = Words.join(CircuitBuilder.concat(steps, Words.constant(0, Long.SIZE - TIME_BITS)));
        int[] output = Words.constant(0, CODE_BITS + 1);
        for (HashFunction hash : algorithms) {
            int[] number = Words.constant(ALGORITHMS.indexOf(hash), HEADER_BITS - PERIOD_BITS);
            int chosen = circuit.and(
                    intact, Numbers.equal(circuit, Arrays.copyOfRange(body, PERIOD_BITS, HEADER_BITS), number));
            int[] code =
                    truncate(circuit, hmac(circuit, hash, Arrays.copyOfRange(body, HEADER_BITS, bodyBits), counter));
            for (int bit = 0; bit <= CODE_BITS; bit++) {
                output[bit] = circuit.xor(output[bit], bit < CODE_BITS ? circuit.and(code[bit], chosen) : chosen);
            }
        }
        return new Plan(circuit.build(output), shared);
    }

    /** {@code r^33 + Σ m_i·r^i}, for the body's words {@code m_i}. */
    public static int[] tagOf(CircuitBuilder circuit, int[] r, int[] body) {
        int[] high = r;
        for (int power = 1; power < 32; power *= 2) {
            high = Field.square(circuit, high);
        }
        int[] sum = Words.constant(0, Field.BITS);
        for (int end = body.length; end > 0; end -= Field.BITS) {
            sum = circuit.xor(sum, Arrays.copyOfRange(body, end - Field.BITS, end));
            sum = Field.multiply(circuit, end == Field.BITS ? circuit.xor(sum, high) : sum, r);
        }
        return sum;
    }

    private static int[] hmac(CircuitBuilder circuit, HashFunction hash, int[] states, int[] message) {
        int bits = hash.initialState().length;
        int[] inner = hash.resume(circuit, Arrays.copyOf(states, bits), 1, message);
        return hash.resume(circuit, Arrays.copyOfRange(states, bits, 2 * bits), 1, inner);
    }

    /** RFC 4226, section 5.3: the last byte's lower half says where the code starts. */
    private static int[] truncate(CircuitBuilder circuit, int[] mac) {
        int[] window = mac;
        for (int bit = 3; bit >= 0; bit--) {
            int skipped = 8 << bit;
            int kept = Integer.SIZE + skipped - 8;
            window = Words.select(
                    circuit,
                    mac[mac.length - 8 + bit],
                    Arrays.copyOfRange(window, skipped, skipped + kept),
                    Arrays.copyOf(window, kept));
        }
        return Words.split(window, Integer.SIZE)[0];
    }
}
