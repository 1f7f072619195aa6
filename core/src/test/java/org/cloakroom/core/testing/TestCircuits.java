package org.cloakroom.core.testing;

import org.cloakroom.core.circuit.Circuit;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.ot.Blocks;

/** Runs circuits in the clear. */
public final class TestCircuits {
    private TestCircuits() {}

    public static Bytes evaluate(Circuit circuit, Bytes input) {
        return evaluate(circuit, input, new Encoder());
    }

    /** @param operands gets a byte for each AND gate: its left operand plus twice its right */
    public static Bytes evaluate(Circuit circuit, Bytes input, Encoder operands) {
        byte[] registers = new byte[circuit.registerCount()];
        registers[Circuit.TRUE] = 1;
        System.arraycopy(
                Blocks.unpack(input, circuit.inputCount()), 0, registers, Circuit.FIRST_INPUT, circuit.inputCount());
        for (int gate = 0; gate < circuit.gateCount(); gate++) {
            int x = registers[circuit.left(gate)];
            int y = registers[circuit.right(gate)];
            if (circuit.isAnd(gate)) {
                operands.u8(x + 2 * y);
            }
            registers[circuit.target(gate)] = (byte) (circuit.isAnd(gate) ? x & y : x ^ y);
        }
        byte[] output = new byte[circuit.outputCount()];
        for (int bit = 0; bit < output.length; bit++) {
            output[bit] = registers[circuit.output(bit)];
        }
        return Blocks.pack(output);
    }
}
