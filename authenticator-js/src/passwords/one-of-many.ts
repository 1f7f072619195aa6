import { type Bytes, VERSION } from "../encoding/bytes";
import { at } from "../encoding/lists";
import { Writer } from "../encoding/writer";
import { hashToPoint, hashToScalar } from "../groups/hashes";
import { G1, product } from "../groups/points";
import { type Random, systemRandom } from "../groups/random";
import { Scalar } from "../groups/scalar";
import type { IdList } from "./ids";

// Groth and Kohlweiss's proof, with the names of docs/protocol/passwords.md. Wherever a bit of the index chooses between
// two points, both are computed, so that every index costs the same group operations.

const LABEL = "cloakroom/v1/password-login";

/** That `(c1, c2)` encrypts one of the list's points to `archiveKey`. */
interface Claim {
  readonly list: IdList;
  readonly archiveKey: G1;
  readonly c1: G1;
  readonly c2: G1;
  readonly context: Bytes;
}

/** One bit of the index, and its nonces. */
type Level = { readonly bit: number } & Readonly<Record<"l" | "a" | "s" | "t" | "rho", Scalar>>;

/** @internal The whole login request. */
export function proveOneOfMany(claim: Claim, { index, r }: { index: number; r: Scalar }, random: Random): Bytes {
  const { list, archiveKey, c1, c2, context } = claim;
  const slots = padded(list.points);
  const nonce = () => Scalar.random(random);
  const levels: Level[] = [];
  for (let j = 0; 1 << j < slots.length; j++) {
    levels.push({ bit: (index >> j) & 1, l: nonce(), a: nonce(), s: nonce(), t: nonce(), rho: nonce() });
  }

  const g = G1.generator;
  // Never the archive key: a thief knows its logarithm, and could open a commitment to anything.
  const u = hashToPoint("BLINDING-BASE", []);
  const coefficients = lowerCoefficients(slots, levels);
  const commitments = levels.flatMap(({ bit, l, a, s, t, rho }, j) => {
    const timesBit = (blinding: G1, point: G1) => at([blinding, blinding.times(point)], bit);
    const mask = g.powBlinded(a);
    const [d1, d2] = [g.pow(rho), archiveKey.pow(rho).over(at(coefficients, j))];
    return [timesBit(u.pow(l), g), mask.times(u.pow(s)), timesBit(u.pow(t), mask), d1, d2];
  });
  const points = [c1, c2, ...commitments].map((point) => point.encode());
  const bound = [Uint8Array.of(VERSION), LABEL, context, archiveKey.encode(), list.digest];
  const x = hashToScalar("PASSWORD-CHALLENGE", [...bound, ...points]);

  const responses = levels.flatMap(({ bit, l, a, s, t }) => {
    const f = at([a, a.plus(x)], bit);
    return [f, l.times(x).plus(s), l.times(x.minus(f)).plus(t)];
  });
  const z = levels.reduceRight((higher, { rho }) => higher.times(x).minus(rho), r);
  const writer = new Writer().raw(list.digest).u8(levels.length);
  for (const point of points) writer.raw(point);
  return writer.elements(...responses, z).bytes();
}

/**
 * Fills a power of two with the list's own entries, mirrored. Repeating one entry would make some of the quotients below
 * the identity, which is quick to raise, and which ones would depend on the index.
 */
function padded(points: readonly G1[]): G1[] {
  let length = 2;
  while (length < points.length) length *= 2;
  return Array.from({ length }, (_, slot) => at(points, slot < points.length ? slot : length - 1 - slot));
}

/**
 * The coefficients of `x^0 … x^(m−1)` in `Π H_i^(p_i(x))`, with one exponentiation for each slot.
 *
 * Each bit merges two slots into `chosen^x · (high/low)^a`. Keeping the two factors apart, with their exponents put off,
 * leaves one point for each set of bits. It belongs to the power of `x` that counts the bits outside the set, with the
 * product of the set's `a` as its exponent.
 */
function lowerCoefficients(slots: readonly G1[], levels: readonly Level[]): G1[] {
  // The response `f` leaves the log two guesses at each `a`. Scaled, the exponents have no timing that it could predict.
  const scale = Scalar.random(systemRandom);
  let groups = [{ points: slots, exponent: scale, degree: 0 }];
  for (const { bit, a } of levels) {
    groups = groups.flatMap(({ points, exponent, degree }) => {
      const pairs = Array.from(
        { length: points.length / 2 },
        (_, i) => [at(points, 2 * i), at(points, 2 * i + 1)] as const,
      );
      return [
        { points: pairs.map((pair) => at(pair, bit)), exponent, degree: degree + 1 },
        { points: pairs.map(([low, high]) => high.over(low)), exponent: exponent.times(a), degree },
      ];
    });
  }
  const unscale = scale.inverted();
  return levels.map((_, j) => {
    const terms = groups.filter(({ degree }) => degree === j);
    return product(terms.map(({ points, exponent }) => at(points, 0).pow(exponent))).pow(unscale);
  });
}
