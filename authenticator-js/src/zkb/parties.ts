import { type Circuit, FIRST_INPUT, GATE_WIDTH, TRUE } from "../circuit/circuit";
import { Lanes } from "./lanes";

export const PARTIES = 3;

export type Three<T> = readonly [T, T, T];

export function three<T>(ofParty: (party: 0 | 1 | 2) => T): Three<T> {
  return [ofParty(0), ofParty(1), ofParty(2)];
}

/**
 * Runs the circuit between three parties, in every lane at once. Each comes with its share of the input followed by a
 * random bit for each AND gate, and its shares of those gates' results replace the random bits.
 * Returns their shares of the output.
 */
export function runParties(circuit: Circuit, views: Three<Lanes>): Three<Lanes> {
  const registers = new Int32Array(PARTIES * circuit.registerCount);
  // Party 0 holds the constant.
  registers[PARTIES * TRUE] = -1;
  views.forEach((view, party) => {
    view.slice();
    for (let bit = 0; bit < circuit.inputCount; bit++) {
      registers[PARTIES * (FIRST_INPUT + bit) + party] = view.words[view.slot(bit)] as number;
    }
  });
  runGates(circuit.gates, registers, views, circuit.inputCount);
  return three((party) => {
    views[party].unslice();
    const output = new Lanes(circuit.outputs.length / 8);
    circuit.outputs.forEach((register, bit) => {
      output.words[output.slot(bit)] = registers[PARTIES * register + party] as number;
    });
    output.unslice();
    return output;
  });
}

function runGates(gates: Int32Array, registers: Int32Array, views: Three<Lanes>, firstPosition: number): void {
  const layout = views[0];
  const view0 = views[0].words;
  const view1 = views[1].words;
  const view2 = views[2].words;
  let position = firstPosition;
  for (let at = 0; at < gates.length; at += GATE_WIDTH) {
    const x = PARTIES * (gates[at] as number);
    const y = PARTIES * (gates[at + 1] as number);
    const target = gates[at + 2] as number;
    const z = PARTIES * (target >> 1);
    const x0 = registers[x] as number;
    const x1 = registers[x + 1] as number;
    const x2 = registers[x + 2] as number;
    const y0 = registers[y] as number;
    const y1 = registers[y + 1] as number;
    const y2 = registers[y + 2] as number;
    if (target & 1) {
      const slot = layout.slot(position++);
      const r0 = view0[slot] as number;
      const r1 = view1[slot] as number;
      const r2 = view2[slot] as number;
      registers[z] = view0[slot] = (x0 & y0) ^ (x1 & y0) ^ (x0 & y1) ^ r0 ^ r1;
      registers[z + 1] = view1[slot] = (x1 & y1) ^ (x2 & y1) ^ (x1 & y2) ^ r1 ^ r2;
      registers[z + 2] = view2[slot] = (x2 & y2) ^ (x0 & y2) ^ (x2 & y0) ^ r2 ^ r0;
    } else {
      registers[z] = x0 ^ y0;
      registers[z + 1] = x1 ^ y1;
      registers[z + 2] = x2 ^ y2;
    }
  }
}
