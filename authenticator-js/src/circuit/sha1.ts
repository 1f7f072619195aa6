// SHA-1 as gates, in the notation of FIPS 180-4. Only for HMAC, which needs no resistance to collisions.

import type { CircuitBuilder } from "./circuit";
import type { HashFunction } from "./hash";
import { add, choose, constantWord, join, majority, rotateRight, split, type Word } from "./words";

type State = [Word, Word, Word, Word, Word];

const ROUNDS = 80;
const K = [0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6].map((value) => constantWord(value));
const rotateLeft = (x: Word, distance: number) => rotateRight(x, 32 - distance);

export const SHA1: HashFunction = {
  blockBytes: 64,
  initialState: join([0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0].map((value) => constantWord(value))),
  compress(circuit, state, block) {
    const w = split(block);
    const back = (steps: number) => w[w.length - steps] as Word;
    while (w.length < ROUNDS)
      w.push(rotateLeft(circuit.xorAll(parity(circuit, back(3), back(8), back(14)), back(16)), 1));
    const before = split(state) as State;
    const after = w.reduce<State>((variables, word, t) => round(circuit, variables, word, Math.floor(t / 20)), before);
    return join(before.map((word, i) => add(circuit, word, after[i] as Word)));
  },
};

function round(circuit: CircuitBuilder, [a, b, c, d, e]: State, word: Word, quarter: number): State {
  const f = quarter === 0 ? choose : quarter === 2 ? majority : parity;
  let sum = add(circuit, K[quarter] as Word, word);
  sum = add(circuit, sum, e);
  sum = add(circuit, sum, f(circuit, b, c, d));
  return [add(circuit, sum, rotateLeft(a, 5)), a, rotateLeft(b, 30), c, d];
}

function parity(circuit: CircuitBuilder, x: Word, y: Word, z: Word): Word {
  return circuit.xorAll(circuit.xorAll(x, y), z);
}
