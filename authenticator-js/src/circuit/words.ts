import { type CircuitBuilder, FALSE, type Wires } from "./circuit";

/** Wires from the lowest bit. No gadget here takes over one AND gate a bit. */
export type Word = readonly number[];

export function constantWord(value: number | bigint, bits = 32): Word {
  return Array.from({ length: bits }, (_, bit) => Number((BigInt(value) >> BigInt(bit)) & 1n));
}

/** Reads a byte string as big-endian words of 32 or 64 bits. */
export function split(bytes: Wires, bits = 32): Word[] {
  return Array.from({ length: bytes.length / bits }, (_, index) =>
    swapBytes(bytes.slice(bits * index, bits * (index + 1))),
  );
}

/** The inverse of `split`. */
export function join(words: readonly Word[]): Wires {
  return words.flatMap(swapBytes);
}

export function rotateRight(x: Word, distance: number): Word {
  return x.slice(distance).concat(x.slice(0, distance));
}

export function shiftRight(x: Word, distance: number): Word {
  return x.map((_, bit) => x[bit + distance] ?? FALSE);
}

/** Drops the last carry. */
export function add(circuit: CircuitBuilder, x: Word, y: Word): Word {
  const sum = new Array<number>(x.length);
  let carry = FALSE;
  for (let bit = 0; bit < x.length; bit++) {
    const other = y[bit] as number;
    const partial = circuit.xor(x[bit] as number, carry);
    sum[bit] = circuit.xor(partial, other);
    if (bit < x.length - 1) carry = circuit.xor(carry, circuit.and(partial, circuit.xor(other, carry)));
  }
  return sum;
}

/** The bits of `y` where `x` is 1, and of `z` elsewhere. */
export function choose(circuit: CircuitBuilder, x: Word, y: Word, z: Word): Word {
  return z.map((wire, bit) => circuit.xor(wire, circuit.and(x[bit] as number, circuit.xor(y[bit] as number, wire))));
}

/** `y` if the one wire is 1, and otherwise `z`. */
export function select(circuit: CircuitBuilder, wire: number, y: Word, z: Word): Word {
  return choose(circuit, new Array<number>(z.length).fill(wire), y, z);
}

export function majority(circuit: CircuitBuilder, x: Word, y: Word, z: Word): Word {
  return z.map((wire, bit) =>
    circuit.xor(wire, circuit.and(circuit.xor(x[bit] as number, wire), circuit.xor(y[bit] as number, wire))),
  );
}

function swapBytes(word: Wires): Wires {
  return word.map((_, bit) => word[bit ^ (word.length - 8)] as number);
}
