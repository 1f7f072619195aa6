import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CircuitBuilder, constant } from "../src/circuit/circuit";
import { multiply, square } from "../src/circuit/field";
import { hash } from "../src/circuit/hash";
import { divide } from "../src/circuit/numbers";
import { SHA1 } from "../src/circuit/sha1";
import { SHA256, SHA512 } from "../src/circuit/sha2";
import { add, constantWord, join, split } from "../src/circuit/words";
import { Writer } from "../src/encoding/writer";
import { run } from "./support/circuit";
import { seededRandom } from "./support/fixtures";

const sha256 = (bytes) => new Uint8Array(createHash("sha256").update(bytes).digest());
const words = (...values) => values.reduce((writer, value) => writer.u32(value >>> 0), new Writer()).bytes();

const HASHES = { sha1: SHA1, sha256: SHA256, sha512: SHA512 };
const LENGTHS = [0, 1, 55, 56, 64, 69, 111, 112, 128];

test.each(Object.keys(HASHES))("computes %s as the platform does", (name) => {
  for (const length of LENGTHS) {
    const builder = new CircuitBuilder(8 * length);
    const circuit = builder.build(hash(builder, HASHES[name], builder.inputs(0, 8 * length)));
    const message = seededRandom("message")(length);

    expect(run(circuit, message)).toEqual(new Uint8Array(createHash(name).update(message).digest()));
  }
});

test("hashes a constant with no gates", () => {
  const builder = new CircuitBuilder(0);
  const circuit = builder.build(hash(builder, SHA256, constant(Uint8Array.of(1, 2, 3))));

  expect(circuit.gates).toHaveLength(0);
  expect(run(circuit, new Uint8Array())).toEqual(sha256(Uint8Array.of(1, 2, 3)));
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

      expect(run(builder.build(join(sums)), words(x, y))).toEqual(words(x + y, x + y, x + y));
    }),
  );
});

const lowFirst = (value, length) => Uint8Array.from({ length }, (_, i) => Number((value >> BigInt(8 * i)) & 255n));
const upTo = (bits, min = 0n) => fc.bigInt({ min, max: (1n << BigInt(bits)) - 1n });

test("divides", () => {
  const builder = new CircuitBuilder(56);
  const circuit = builder.build(divide(builder, builder.inputs(0, 40), builder.inputs(40, 14)));

  fc.assert(
    fc.property(upTo(40), upTo(14, 1n), (x, y) => {
      expect(run(circuit, lowFirst(x | (y << 40n), 7))).toEqual(lowFirst(x / y, 5));
    }),
  );
});

const MODULUS = (1n << 48n) | 0b101101n;

function remainder(x, y) {
  let rest = x;
  const excess = () => rest.toString(2).length - y.toString(2).length;
  while (rest !== 0n && excess() >= 0) rest ^= y << BigInt(excess());
  return rest;
}

function times(x, y) {
  let product = 0n;
  for (let bit = 0n; bit < 48n; bit++) product ^= ((y >> bit) & 1n) * (x << bit);
  return remainder(product, MODULUS);
}

test("multiplies and squares in the field", () => {
  const builder = new CircuitBuilder(96);
  const [left, right] = [builder.inputs(0, 48), builder.inputs(48, 48)];
  const circuit = builder.build([...multiply(builder, left, right), ...square(builder, left)]);

  expect(circuit.andCount).toBe(486);
  fc.assert(
    fc.property(upTo(48), upTo(48), (x, y) => {
      expect(run(circuit, lowFirst(x | (y << 48n), 12))).toEqual(lowFirst(times(x, y) | (times(x, x) << 48n), 12));
    }),
  );
});

test("the field's modulus passes Rabin's test of irreducibility", () => {
  const gcd = (x, y) => (y === 0n ? x : gcd(y, remainder(x, y)));
  const squared = (count) => Array.from({ length: count }).reduce((x) => times(x, x), 2n);

  expect(squared(48)).toBe(2n);
  expect([24, 16].map((count) => gcd(MODULUS, squared(count) ^ 2n))).toEqual([1n, 1n]);
});
