import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CircuitBuilder, constant, FIRST_INPUT, GATE_WIDTH, TRUE } from "../src/circuit/circuit";
import { hash } from "../src/circuit/sha256";
import { add, constantWord, join, split } from "../src/circuit/words";
import { Writer } from "../src/encoding/writer";
import { seededRandom } from "./support/fixtures";

const sha256 = (bytes) => new Uint8Array(createHash("sha256").update(bytes).digest());
const words = (...values) => values.reduce((writer, value) => writer.u32(value >>> 0), new Writer()).bytes();

function evaluate({ registerCount, gates, outputs }, input) {
  const registers = new Uint8Array(registerCount);
  registers[TRUE] = 1;
  registers.set(constant(input), FIRST_INPUT);
  for (let at = 0; at < gates.length; at += GATE_WIDTH) {
    const [x, y] = [registers[gates[at]], registers[gates[at + 1]]];
    registers[gates[at + 2] >> 1] = gates[at + 2] & 1 ? x & y : x ^ y;
  }
  const output = new Uint8Array(outputs.length / 8);
  outputs.forEach((register, bit) => {
    output[bit >> 3] |= registers[register] << (bit & 7);
  });
  return output;
}

test.each([0, 1, 55, 56, 64, 69, 120])("hashes %i bytes as the platform does", (length) => {
  const builder = new CircuitBuilder(8 * length);
  const circuit = builder.build(hash(builder, builder.inputs(0, 8 * length)));
  const message = seededRandom("message")(length);

  expect(evaluate(circuit, message)).toEqual(sha256(message));
});

test("hashes a constant with no gates", () => {
  const builder = new CircuitBuilder(0);
  const circuit = builder.build(hash(builder, constant(Uint8Array.of(1, 2, 3))));

  expect(circuit.gates).toHaveLength(0);
  expect(evaluate(circuit, new Uint8Array())).toEqual(sha256(Uint8Array.of(1, 2, 3)));
});

test("adds variables and constants", () => {
  fc.assert(
    fc.property(fc.integer(), fc.integer(), (x, y) => {
      const builder = new CircuitBuilder(64);
      const [left, right] = split(builder.inputs(0, 64));
      const sums = [
        add(builder, left, right),
        add(builder, constantWord(x), right),
        add(builder, left, constantWord(y)),
      ];

      expect(evaluate(builder.build(join(sums)), words(x, y))).toEqual(words(x + y, x + y, x + y));
    }),
  );
});
