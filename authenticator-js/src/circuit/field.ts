// GF(2^48), modulo x^48 + x^5 + x^3 + x^2 + 1. A word lists a polynomial's coefficients from the lowest.

import { type CircuitBuilder, FALSE } from "./circuit";
import type { Word } from "./words";

export const FIELD_BITS = 48;
const MODULUS = [0, 2, 3, 5];

/** 486 AND gates. */
export function multiply(circuit: CircuitBuilder, x: Word, y: Word): Word {
  return reduce(circuit, karatsuba(circuit, x, y));
}

/** No AND gate. */
export function square(circuit: CircuitBuilder, x: Word): Word {
  return reduce(
    circuit,
    x.flatMap((wire) => [wire, FALSE]),
  );
}

function karatsuba(circuit: CircuitBuilder, x: Word, y: Word): number[] {
  // Halves while it can. Three parts take six products, which is one fewer than uneven halves do.
  const count = x.length % 2 === 0 ? 2 : x.length;
  if (count === 1) return [circuit.and(x[0] as number, y[0] as number)];
  const size = x.length / count;
  const part = (word: Word, index: number) => word.slice(index * size, (index + 1) * size);
  const product = new Array<number>(2 * x.length - 1).fill(FALSE);
  const alone = Array.from({ length: count }, (_, i) => karatsuba(circuit, part(x, i), part(y, i)));
  for (const [i, own] of alone.entries()) {
    for (let j = 0; j < count; j++) addAt(circuit, product, (i + j) * size, own);
    for (let j = i + 1; j < count; j++) {
      const both = (word: Word) => circuit.xorAll(part(word, i), part(word, j));
      addAt(circuit, product, (i + j) * size, karatsuba(circuit, both(x), both(y)));
    }
  }
  return product;
}

function reduce(circuit: CircuitBuilder, product: number[]): Word {
  while (product.length > FIELD_BITS) {
    const highest = product.pop() as number;
    for (const power of MODULUS) addAt(circuit, product, product.length - FIELD_BITS + power, [highest]);
  }
  return product;
}

function addAt(circuit: CircuitBuilder, sum: number[], offset: number, term: Word): void {
  for (const [bit, wire] of term.entries()) sum[offset + bit] = circuit.xor(sum[offset + bit] as number, wire);
}
