package org.cloakroom.core.circuit;

import static org.cloakroom.core.circuit.Circuit.FALSE;
import static org.cloakroom.core.circuit.Circuit.FIRST_INPUT;
import static org.cloakroom.core.circuit.Circuit.GATE_WIDTH;
import static org.cloakroom.core.circuit.Circuit.TRUE;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.cloakroom.core.encoding.Bytes;

/**
 * Collects gates, and leaves out those that a constant operand decides. A wire is a number, and a byte string is an
 * array of wires: byte by byte, each from its lowest bit.
 */
public final class CircuitBuilder {
    private final int inputCount;
    private int[] gates = new int[GATE_WIDTH * 1024];
    private int gateCount;
    private int andCount;

    public CircuitBuilder(int inputCount) {
        this.inputCount = inputCount;
    }

    public static int[] constant(Bytes value) {
        byte[] bytes = value.toArray();
        return IntStream.range(0, 8 * bytes.length)
                .map(bit -> ((bytes[bit / 8] >> (bit % 8)) & 1) == 1 ? TRUE : FALSE)
                .toArray();
    }

    public static int[] concat(int[]... parts) {
        return Arrays.stream(parts).flatMapToInt(Arrays::stream).toArray();
    }

    public int[] inputs(int from, int count) {
        Objects.checkFromIndexSize(from, count, inputCount);
        return IntStream.range(FIRST_INPUT + from, FIRST_INPUT + from + count).toArray();
    }

    public int xor(int left, int right) {
        if (left == FALSE || right == FALSE) {
            return left == FALSE ? right : left;
        }
        return left == TRUE && right == TRUE ? FALSE : gate(left, right, 0);
    }

    public int and(int left, int right) {
        if (left == FALSE || right == FALSE) {
            return FALSE;
        }
        if (left == TRUE || right == TRUE) {
            return left == TRUE ? right : left;
        }
        andCount++;
        return gate(left, right, 1);
    }

    public int[] xor(int[] left, int[] right) {
        if (left.length != right.length) {
            throw new IllegalArgumentException("the operands differ in length");
        }
        int[] result = new int[left.length];
        Arrays.setAll(result, bit -> xor(left[bit], right[bit]));
        return result;
    }

    public Circuit build(int[] outputs) {
        return new Circuit(inputCount, andCount, Arrays.copyOf(gates, GATE_WIDTH * gateCount), outputs);
    }

    private int gate(int left, int right, int kind) {
        int at = GATE_WIDTH * gateCount;
        if (at == gates.length) {
            gates = Arrays.copyOf(gates, 2 * at);
        }
        int wire = FIRST_INPUT + inputCount + gateCount++;
        gates[at] = left;
        gates[at + 1] = right;
        gates[at + 2] = (wire << 1) | kind;
        return wire;
    }
}
