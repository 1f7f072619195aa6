package org.cloakroom.core.circuit;

import static org.cloakroom.core.circuit.Circuit.FALSE;
import static org.cloakroom.core.circuit.Circuit.TRUE;

import java.util.Arrays;

/** Gadgets on unsigned numbers, each wires from its lowest bit. */
public final class Numbers {
    private Numbers() {}

    public static int equal(CircuitBuilder circuit, int[] x, int[] y) {
        int same = TRUE;
        for (int agrees : not(circuit, circuit.xor(x, y))) {
            same = circuit.and(same, agrees);
        }
        return same;
    }

    /** Long division, rounding down. */
    public static int[] divide(CircuitBuilder circuit, int[] dividend, int[] divisor) {
        int[] quotient = new int[dividend.length];
        int[] rest = Words.constant(0, divisor.length);
        int[] widened = CircuitBuilder.concat(divisor, new int[] {FALSE, FALSE});
        for (int bit = dividend.length - 1; bit >= 0; bit--) {
            int[] part = CircuitBuilder.concat(new int[] {dividend[bit]}, rest, new int[] {FALSE});
            // part − divisor, whose highest bit is its sign.
            int[] difference = not(circuit, Words.add(circuit, not(circuit, part), widened));
            quotient[bit] = circuit.xor(difference[difference.length - 1], TRUE);
            rest = Words.select(circuit, quotient[bit], difference, Arrays.copyOf(part, divisor.length));
        }
        return quotient;
    }

    private static int[] not(CircuitBuilder circuit, int[] x) {
        return circuit.xor(x, Words.constant(-1, x.length));
    }
}
