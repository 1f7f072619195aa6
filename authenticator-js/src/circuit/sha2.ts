// SHA-256 and SHA-512 as gates, in the notation of FIPS 180-4.

import type { CircuitBuilder, Wires } from "./circuit";
import type { HashFunction } from "./hash";
import { add, choose, constantWord, join, majority, rotateRight, shiftRight, split, type Word } from "./words";

type State = [Word, Word, Word, Word, Word, Word, Word, Word];
type Distances = readonly [number, number, number];

interface Shape {
  readonly bits: number;
  readonly rounds: number;
  readonly bigSigma: readonly [Distances, Distances];
  readonly smallSigma: readonly [Distances, Distances];
}

export const SHA256 = sha2({
  bits: 32,
  rounds: 64,
  bigSigma: [
    [2, 13, 22],
    [6, 11, 25],
  ],
  smallSigma: [
    [7, 18, 3],
    [17, 19, 10],
  ],
});

export const SHA512 = sha2({
  bits: 64,
  rounds: 80,
  bigSigma: [
    [28, 34, 39],
    [14, 18, 41],
  ],
  smallSigma: [
    [1, 8, 7],
    [19, 61, 6],
  ],
});

function sha2(shape: Shape): HashFunction {
  const { bits, rounds } = shape;
  let k: Word[] | undefined;
  return {
    blockBytes: 2 * bits,
    initialState: join(rootsOfPrimes(8, 2n, bits)),
    compress(circuit, state, block) {
      k ??= rootsOfPrimes(rounds, 3n, bits);
      const before = split(state, bits) as State;
      let after = before;
      for (const [t, word] of schedule(circuit, shape, block).entries()) {
        after = round(circuit, shape, after, add(circuit, k[t] as Word, word));
      }
      return join(before.map((word, i) => add(circuit, word, after[i] as Word)));
    },
  };
}

function schedule(circuit: CircuitBuilder, { bits, rounds, smallSigma }: Shape, block: Wires): Word[] {
  const w = split(block, bits);
  const back = (steps: number) => w[w.length - steps] as Word;
  while (w.length < rounds) {
    const sum = add(circuit, add(circuit, back(7), sigma(circuit, back(15), smallSigma[0], shiftRight)), back(16));
    w.push(add(circuit, sum, sigma(circuit, back(2), smallSigma[1], shiftRight)));
  }
  return w;
}

function round(circuit: CircuitBuilder, shape: Shape, [a, b, c, d, e, f, g, h]: State, constantPlusWord: Word): State {
  let t1 = add(circuit, constantPlusWord, h);
  t1 = add(circuit, t1, choose(circuit, e, f, g));
  t1 = add(circuit, t1, sigma(circuit, e, shape.bigSigma[1], rotateRight));
  const t2 = add(circuit, majority(circuit, a, b, c), sigma(circuit, a, shape.bigSigma[0], rotateRight));
  const nextE = add(circuit, d, t1);
  return [add(circuit, t1, t2), a, b, c, nextE, e, f, g];
}

function sigma(circuit: CircuitBuilder, x: Word, [first, second, third]: Distances, last: typeof shiftRight): Word {
  return circuit.xorAll(circuit.xorAll(rotateRight(x, first), rotateRight(x, second)), last(x, third));
}

/** The first bits after the point, which is how the standard defines its constants. */
function rootsOfPrimes(count: number, degree: bigint, bits: number): Word[] {
  const primes: number[] = [];
  for (let n = 2; primes.length < count; n++) {
    if (primes.every((prime) => n % prime !== 0)) primes.push(n);
  }
  return primes.map((prime) => {
    const scaled = BigInt(prime) << (degree * BigInt(bits));
    let root = 0n;
    for (let bit = 1n << BigInt(bits + 3); bit > 0n; bit >>= 1n) {
      if ((root | bit) ** degree <= scaled) root |= bit;
    }
    return constantWord(root, bits);
  });
}
