import { type CircuitBuilder, FALSE, type Wires } from "./circuit";

/** 32 wires, from the lowest bit. No gadget here takes over one AND gate a bit. */
export type Word = readonly number[];

const BITS = 32;
const POSITIONS = Array.from({ length: BITS }, (_, bit) => bit);
const swapBytes = (bit: number) => bit ^ 24;

export function constantWord(value: number): Word {
  return POSITIONS.map((bit) => (value >>> bit) & 1);
}

/** Reads a byte string as big-endian words. */
export function split(bytes: Wires): Word[] {
  return Array.from({ length: bytes.length / BITS }, (_, index) =>
    POSITIONS.map((bit) => bytes[BITS * index + swapBytes(bit)] as number),
  );
}

/** The inverse of `split`. */
export function join(words: readonly Word[]): Wires {
  return words.flatMap((word) => POSITIONS.map((bit) => word[swapBytes(bit)] as number));
}

export function rotateRight(x: Word, distance: number): Word {
  return POSITIONS.map((bit) => x[(bit + distance) % BITS] as number);
}

export function shiftRight(x: Word, distance: number): Word {
  return POSITIONS.map((bit) => (bit + distance < BITS ? (x[bit + distance] as number) : FALSE));
}

/** Modulo 2^32. */
export function add(circuit: CircuitBuilder, x: Word, y: Word): Word {
  const sum = new Array<number>(BITS);
  let carry = FALSE;
  for (let bit = 0; bit < BITS; bit++) {
    const other = y[bit] as number;
    const partial = circuit.xor(x[bit] as number, carry);
    sum[bit] = circuit.xor(partial, other);
    if (bit < BITS - 1) carry = circuit.xor(carry, circuit.and(partial, circuit.xor(other, carry)));
  }
  return sum;
}

/** The bits of `y` where `x` is 1, and of `z` elsewhere. */
export function choose(circuit: CircuitBuilder, x: Word, y: Word, z: Word): Word {
  return z.map((wire, bit) => circuit.xor(wire, circuit.and(x[bit] as number, circuit.xor(y[bit] as number, wire))));
}

export function majority(circuit: CircuitBuilder, x: Word, y: Word, z: Word): Word {
  return z.map((wire, bit) =>
    circuit.xor(wire, circuit.and(circuit.xor(x[bit] as number, wire), circuit.xor(y[bit] as number, wire))),
  );
}
