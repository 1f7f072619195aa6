import { concatBytes } from "@noble/hashes/utils.js";
import { hex } from "@scure/base";
import * as mcl from "mcl-wasm";
import { type Bytes, Malformed } from "../encoding/bytes";
import { decodesCanonically, decodeWithoutSubgroupCheck, hashToCurve, isOnCurve, regularMultiply } from "./mcl";
import { systemRandom } from "./random";
import { Scalar } from "./scalar";

const G1_GENERATOR = "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb";
const G2_GENERATOR =
  "93e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e" +
  "024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8";

/** An immutable group element, written multiplicatively as in docs/protocol. */
abstract class Point<Value extends mcl.G1 | mcl.G2> {
  /** `value` is for this file only. */
  protected constructor(readonly value: Value) {}

  /** Regular, but its time depends on the exponent's length. That suits a public one, or a fresh nonce, of which it leaks little. */
  pow(exponent: Scalar): this {
    return this.with(regularMultiply(this.value, exponent.value));
  }

  /** For a secret that is short or lasting. Each of the two exponents used in its place is fresh and uniform. */
  powBlinded(exponent: Scalar): this {
    const mask = Scalar.random(systemRandom);
    return this.pow(exponent.plus(mask)).over(this.pow(mask));
  }

  times(other: this): this {
    return this.with(mcl.add(this.value, other.value));
  }

  over(other: this): this {
    return this.with(mcl.sub(this.value, other.value));
  }

  inverted(): this {
    return this.with(mcl.neg(this.value));
  }

  equals(other: this): boolean {
    return mcl.sub(this.value, other.value).isZero();
  }

  encode(): Bytes {
    return new Uint8Array(this.value.serialize());
  }

  private with(value: Value): this {
    return new (this.constructor as new (value: Value) => this)(value);
  }
}

function decodeInto<Value extends mcl.G1 | mcl.G2>(value: Value, bytes: Uint8Array): Value {
  if (!decodesCanonically(value, bytes)) throw new Malformed("Not a compressed point of the prime-order subgroup");
  // The signature (1, 1) satisfies the pairing equation for any messages.
  if (value.isZero()) throw new Malformed("A point is the identity");
  return value;
}

function restoreInto<Value extends mcl.G1 | mcl.G2>(value: Value, bytes: Uint8Array): Value {
  decodeWithoutSubgroupCheck(value, bytes);
  return value;
}

export class G1 extends Point<mcl.G1> {
  static readonly SIZE = 48;
  static readonly STORED_SIZE = 96;
  private static g: G1 | undefined;

  static get generator(): G1 {
    G1.g ??= G1.decodeUnchecked(hex.decode(G1_GENERATOR));
    return G1.g;
  }

  static decode(bytes: Uint8Array): G1 {
    return new G1(decodeInto(new mcl.G1(), bytes));
  }

  /** Only for bytes that the wallet encoded itself. */
  static decodeUnchecked(bytes: Uint8Array): G1 {
    return new G1(restoreInto(new mcl.G1(), bytes));
  }

  /** RFC 9380 `hash_to_curve`. */
  static hash(message: Uint8Array, tag: Uint8Array): G1 {
    return new G1(hashToCurve(message, tag));
  }

  /** `Π base^exponent` over a few powers. Variable-time: only for exponents that are no secret. */
  static publicProduct(powers: readonly (readonly [base: G1, exponent: Scalar])[]): G1 {
    const bases = powers.map(([base]) => base.value);
    const exponents = powers.map(([, exponent]) => exponent.value);
    return new G1(mcl.mulVec(bases, exponents));
  }

  /** Only for bytes that `toStored` wrote: it checks that the point is on the curve, not that it is in the subgroup. */
  static fromStored(bytes: Uint8Array): G1 {
    const [x, y, z, value] = [new mcl.Fp(), new mcl.Fp(), new mcl.Fp(), new mcl.G1()];
    const canonical =
      decodesCanonically(x, bytes.subarray(0, G1.SIZE)) && decodesCanonically(y, bytes.subarray(G1.SIZE));
    z.setInt(1);
    value.setX(x);
    value.setY(y);
    value.setZ(z);
    if (!canonical || !isOnCurve(value)) throw new Malformed("A stored point is not on the curve");
    return new G1(value);
  }

  /** Uncompressed, so that reading it back takes no square root. Never for a message, nor for the identity. */
  toStored(): Bytes {
    const affine = mcl.normalize(this.value);
    return concatBytes(affine.getX().serialize(), affine.getY().serialize());
  }
}

export class G2 extends Point<mcl.G2> {
  static readonly SIZE = 96;
  private static g: G2 | undefined;

  static get generator(): G2 {
    G2.g ??= G2.decodeUnchecked(hex.decode(G2_GENERATOR));
    return G2.g;
  }

  static decode(bytes: Uint8Array): G2 {
    return new G2(decodeInto(new mcl.G2(), bytes));
  }

  /** Only for bytes that the wallet encoded itself. */
  static decodeUnchecked(bytes: Uint8Array): G2 {
    return new G2(restoreInto(new mcl.G2(), bytes));
  }
}

/** The product of at least one point. */
export function product<P extends G1 | G2>(points: readonly P[]): P {
  return points.reduce((left, right) => left.times(right as G1 & G2) as P);
}

/** Whether `e(a, aTilde) = e(b, bTilde)`. */
export function pairingsEqual(a: G1, aTilde: G2, b: G1, bTilde: G2): boolean {
  const quotient = mcl.mul(mcl.millerLoop(a.value, aTilde.value), mcl.millerLoop(mcl.neg(b.value), bTilde.value));
  return mcl.finalExp(quotient).isOne();
}
