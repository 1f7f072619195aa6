package org.cloakroom.core.circuit;

import java.util.Arrays;

/**
 * XOR and AND gates, in the order in which they run. Wires that are never live together share a register, so that an
 * evaluator's state fits the processor's cache. A gate may write to a register that it reads.
 */
public final class Circuit {
    /** The wire, and the register, that holds 0. */
    public static final int FALSE = 0;
    /** The wire, and the register, that holds 1. XOR with it is NOT. */
    public static final int TRUE = 1;
    /** The inputs' registers follow from here. */
    public static final int FIRST_INPUT = 2;

    /** A gate is its left operand, its right operand, and twice its target plus 1 for AND. */
    static final int GATE_WIDTH = 3;

    private static final int UNASSIGNED = -1;

    private final int inputCount;
    private final int andCount;
    private final int registerCount;
    private final int[] gates;
    private final int[] outputs;

    /** Takes over gates that name wires, and renames those to registers, from the last use back to the definition. */
    Circuit(int inputCount, int andCount, int[] gates, int[] outputWires) {
        Registers registers = new Registers(FIRST_INPUT + inputCount, gates.length / GATE_WIDTH);
        this.outputs = Arrays.stream(outputWires).map(registers::of).toArray();
        for (int at = gates.length - GATE_WIDTH; at >= 0; at -= GATE_WIDTH) {
            gates[at + 2] = (registers.release(gates[at + 2] >> 1) << 1) | (gates[at + 2] & 1);
            gates[at] = registers.of(gates[at]);
            gates[at + 1] = registers.of(gates[at + 1]);
        }
        this.inputCount = inputCount;
        this.andCount = andCount;
        this.registerCount = registers.count;
        this.gates = gates;
    }

    public int inputCount() {
        return inputCount;
    }

    public int outputCount() {
        return outputs.length;
    }

    public int gateCount() {
        return gates.length / GATE_WIDTH;
    }

    public int andCount() {
        return andCount;
    }

    public int registerCount() {
        return registerCount;
    }

    public boolean isAnd(int gate) {
        return (gates[GATE_WIDTH * gate + 2] & 1) == 1;
    }

    public int left(int gate) {
        return gates[GATE_WIDTH * gate];
    }

    public int right(int gate) {
        return gates[GATE_WIDTH * gate + 1];
    }

    public int target(int gate) {
        return gates[GATE_WIDTH * gate + 2] >> 1;
    }

    /** The register that holds an output once all gates have run. */
    public int output(int index) {
        return outputs[index];
    }

    private static final class Registers {
        private final int[] byWire;
        private final int[] free;
        private int freeCount;
        private int count;

        Registers(int fixed, int gateCount) {
            byWire = new int[fixed + gateCount];
            Arrays.setAll(byWire, wire -> wire < fixed ? wire : UNASSIGNED);
            free = new int[gateCount];
            count = fixed;
        }

        int of(int wire) {
            if (byWire[wire] == UNASSIGNED) {
                byWire[wire] = freeCount > 0 ? free[--freeCount] : count++;
            }
            return byWire[wire];
        }

        int release(int wire) {
            int register = of(wire);
            free[freeCount++] = register;
            return register;
        }
    }
}
