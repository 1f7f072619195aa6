// SHA-256 as gates, in the notation of FIPS 180-4. The order of the AND gates is part of the proofs' format.

import { type CircuitBuilder, constant, type Wires } from "./circuit";
import { add, choose, constantWord, join, majority, rotateRight, shiftRight, split, type Word } from "./words";

type State = [Word, Word, Word, Word, Word, Word, Word, Word];

const BLOCK_BITS = 512;
const ROUNDS = 64;
const INITIAL_STATE = rootsOfPrimes(8, Math.sqrt);
const K = rootsOfPrimes(ROUNDS, Math.cbrt);

/** The 32-byte hash of a byte string. */
export function hash(circuit: CircuitBuilder, message: Wires): Wires {
  const padded = message.concat(constant(padding(message.length / 8)));
  let state = join(INITIAL_STATE);
  for (let at = 0; at < padded.length; at += BLOCK_BITS) {
    state = compress(circuit, state, padded.slice(at, at + BLOCK_BITS));
  }
  return state;
}

/** The 32-byte state that follows a 32-byte state and a 64-byte block. */
export function compress(circuit: CircuitBuilder, state: Wires, block: Wires): Wires {
  const before = split(state) as State;
  const after = schedule(circuit, block).reduce<State>(
    (variables, word, t) => round(circuit, variables, add(circuit, K[t] as Word, word)),
    before,
  );
  return join(before.map((word, i) => add(circuit, word, after[i] as Word)));
}

function schedule(circuit: CircuitBuilder, block: Wires): Word[] {
  const w = split(block);
  const back = (steps: number) => w[w.length - steps] as Word;
  while (w.length < ROUNDS) {
    const sum = add(circuit, add(circuit, back(7), smallSigma(circuit, back(15), 7, 18, 3)), back(16));
    w.push(add(circuit, sum, smallSigma(circuit, back(2), 17, 19, 10)));
  }
  return w;
}

function round(circuit: CircuitBuilder, [a, b, c, d, e, f, g, h]: State, constantPlusWord: Word): State {
  let t1 = add(circuit, constantPlusWord, h);
  t1 = add(circuit, t1, choose(circuit, e, f, g));
  t1 = add(circuit, t1, bigSigma(circuit, e, 6, 11, 25));
  const t2 = add(circuit, majority(circuit, a, b, c), bigSigma(circuit, a, 2, 13, 22));
  const nextE = add(circuit, d, t1);
  return [add(circuit, t1, t2), a, b, c, nextE, e, f, g];
}

function bigSigma(circuit: CircuitBuilder, x: Word, first: number, second: number, third: number): Word {
  return circuit.xorAll(circuit.xorAll(rotateRight(x, first), rotateRight(x, second)), rotateRight(x, third));
}

function smallSigma(circuit: CircuitBuilder, x: Word, first: number, second: number, shift: number): Word {
  return circuit.xorAll(circuit.xorAll(rotateRight(x, first), rotateRight(x, second)), shiftRight(x, shift));
}

function padding(messageLength: number): Uint8Array {
  const bytes = new Uint8Array(1 + ((55 - messageLength) & 63) + 8);
  bytes[0] = 0x80;
  new DataView(bytes.buffer).setBigUint64(bytes.length - 8, BigInt(8 * messageLength));
  return bytes;
}

/** The first 32 bits after the point, which is how the standard defines its constants. */
function rootsOfPrimes(count: number, root: (prime: number) => number): Word[] {
  const primes: number[] = [];
  for (let n = 2; primes.length < count; n++) {
    if (primes.every((prime) => n % prime !== 0)) primes.push(n);
  }
  return primes.map((prime) => constantWord(root(prime) * 2 ** 32));
}
