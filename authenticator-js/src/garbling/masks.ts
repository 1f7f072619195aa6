import { FIRST_INPUT, GATE_WIDTH } from "../circuit/circuit";
import type { Plan } from "./plan";
import { Shares } from "./shares";

/** The secret bits that hide the wires' values. A constant or a public input has the mask 0. */
export interface Masks {
  readonly inputs: Shares;
  /** Of each AND gate's operands, and of its result. */
  readonly left: Shares;
  readonly right: Shares;
  readonly result: Shares;
  readonly outputs: Shares;
  /** The secrets that are left for triples. */
  readonly unused: Shares;
}

export function masksOf({ circuit, sharedInputs, triples }: Plan, secrets: Shares): Masks {
  const { gates, andCount } = circuit;
  const [inputs, result] = [secrets.part(0, sharedInputs), secrets.part(sharedInputs, andCount)];
  const [left, right] = [Shares.zeros(andCount), Shares.zeros(andCount)];
  const registers = Shares.zeros(circuit.registerCount);
  for (let i = 0; i < sharedInputs; i++) registers.copy(FIRST_INPUT + i, inputs, i);
  const sum = Shares.zeros(1);
  for (let at = 0, and = 0; at < gates.length; at += GATE_WIDTH) {
    const [first, second, target] = [gates[at] as number, gates[at + 1] as number, gates[at + 2] as number];
    if (target & 1) {
      left.copy(and, registers, first);
      right.copy(and, registers, second);
      registers.copy(target >> 1, result, and++);
    } else {
      sum.copy(0, registers, first);
      sum.add(0, registers, second);
      registers.copy(target >> 1, sum, 0);
    }
  }
  const outputs = Shares.zeros(circuit.outputs.length);
  for (const [index, register] of circuit.outputs.entries()) outputs.copy(index, registers, register);
  return { inputs, left, right, result, outputs, unused: secrets.part(sharedInputs + andCount, 3 * triples) };
}
