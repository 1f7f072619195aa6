import { at } from "../encoding/lists";
import { u32 } from "../encoding/writer";
import { hashToPoint } from "../groups/hashes";
import { type G1, product } from "../groups/points";
import type { Random } from "../groups/random";
import { Scalar } from "../groups/scalar";
import type { BitVector, Relation, Term } from "./statement";

export const MAX_BITS = 64;

let u: G1 | undefined;
const bitBases: G1[] = [];

export function blindingBase(): G1 {
  u ??= hashToPoint("BLINDING-BASE", []);
  return u;
}

/** `u`, then `g_i` for each bit. */
function basesFor(count: number): [G1, G1[]] {
  while (bitBases.length < count) bitBases.push(hashToPoint("BIT-BASE", [u32(bitBases.length)]));
  return [blindingBase(), bitBases.slice(0, count)];
}

export function termsOf({ blinding, bits }: BitVector): Term[] {
  const [u, bases] = basesFor(bits.length);
  return [{ base: u, witness: blinding }, ...bits.map((witness, index) => ({ base: at(bases, index), witness }))];
}

/** `B = u^r · Π g_i^(b_i)`. */
export function commitToBits(vector: BitVector, blinding: Scalar, bits: readonly number[]): Relation {
  const [u, bases] = basesFor(bits.length);
  // Selects g_i^(b_i + 1) and divides the extra g_i out, so that a 0 costs the same group operations as a 1.
  const shifted = bases.map((base, index) => at([base, base.times(base)], at(bits, index)));
  return { target: product([u.pow(blinding), ...shifted]).over(product(bases)), terms: termsOf(vector) };
}

/** A bit, its nonce `k`, and the `g_i^k` that the vector's relation also needs. */
export interface NoncedBit {
  readonly bit: Scalar;
  readonly nonce: Scalar;
  readonly power: G1;
}

/** The first move of Groth and Kohlweiss's bit proof: `T` and `Q`, and the means to answer a challenge. */
export function openBits(bits: readonly NoncedBit[], random: Random) {
  const [u, bases] = basesFor(bits.length);
  const [tau, kappa] = [Scalar.random(random), Scalar.random(random)];
  const one = Scalar.of(1);
  // `g_i^(k·(1 − 2b))` is the power or its inverse. Both are computed, so that a 0 costs the same as a 1.
  const withCrossTerm = (total: G1, { bit, power }: NoncedBit) =>
    at([total.times(power), total.over(power)], Number(bit.equals(one)));
  return {
    crossTerms: bits.reduce(withCrossTerm, u.pow(tau)),
    squares: product([u.pow(kappa), ...bits.map(({ nonce }, index) => at(bases, index).pow(nonce.times(nonce)))]),
    respond: (c: Scalar) => kappa.plus(c.times(tau)),
  };
}
