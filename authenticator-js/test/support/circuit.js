import { constant, FIRST_INPUT, GATE_WIDTH, TRUE } from "../../src/circuit/circuit";
import { pack } from "../../src/ot/blocks";

/** Runs a circuit in the clear. */
export function run({ registerCount, gates, outputs }, input, atAnd) {
  const registers = new Uint8Array(registerCount);
  registers[TRUE] = 1;
  registers.set(constant(input), FIRST_INPUT);
  for (let at = 0; at < gates.length; at += GATE_WIDTH) {
    const [x, y] = [registers[gates[at]], registers[gates[at + 1]]];
    if (gates[at + 2] & 1) atAnd?.(x, y);
    registers[gates[at + 2] >> 1] = gates[at + 2] & 1 ? x & y : x ^ y;
  }
  return pack(outputs.map((register) => registers[register]));
}
