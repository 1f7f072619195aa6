package org.cloakroom.core.garbling;

import org.cloakroom.core.circuit.Circuit;

/**
 * The secret bits that hide the wires' values. A constant or a public input has the mask 0.
 *
 * @param left of each AND gate's left operand, as {@code right} and {@code result} are of its others
 */
public record Masks(Shares inputs, Shares left, Shares right, Shares result, Shares outputs) {
    public static Masks of(Plan plan, Shares secrets) {
        Circuit circuit = plan.circuit();
        int gates = circuit.andCount();
        Masks masks = new Masks(
                new Shares(plan.sharedInputs()),
                new Shares(gates),
                new Shares(gates),
                new Shares(gates),
                new Shares(circuit.outputCount()));
        Shares registers = new Shares(circuit.registerCount());
        for (int i = 0; i < plan.sharedInputs(); i++) {
            masks.inputs.copy(i, secrets, i);
            registers.copy(Circuit.FIRST_INPUT + i, secrets, i);
        }
        Shares next = new Shares(1);
        for (int gate = 0, and = 0; gate < circuit.gateCount(); gate++) {
            if (circuit.isAnd(gate)) {
                masks.left.copy(and, registers, circuit.left(gate));
                masks.right.copy(and, registers, circuit.right(gate));
                next.copy(0, secrets, plan.sharedInputs() + and);
                masks.result.copy(and++, next, 0);
            } else {
                next.copy(0, registers, circuit.left(gate));
                next.add(0, registers, circuit.right(gate), 1);
            }
            registers.copy(circuit.target(gate), next, 0);
        }
        for (int i = 0; i < circuit.outputCount(); i++) {
            masks.outputs.copy(i, registers, circuit.output(i));
        }
        return masks;
    }
}
