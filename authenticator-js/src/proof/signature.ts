import type { Bytes } from "../encoding/bytes";
import { G1 } from "../groups/points";
import type { Random } from "../groups/random";
import { Scalar } from "../groups/scalar";
import { prove } from "./prover";
import { verify } from "./verifier";

export const SIGNATURE_SIZE = 2 * Scalar.SIZE;

export function sign(secret: Scalar, key: G1, label: string, context: readonly Uint8Array[], random: Random): Bytes {
  return prove(knowsKey(key, label, context), new Map([["key", secret]]), random);
}

/** Whether `signature` proves knowledge of the logarithm of `key`, bound to the label and the context. */
export function isSignedBy(key: G1, label: string, context: readonly Uint8Array[], signature: Bytes): boolean {
  return verify(knowsKey(key, label, context), signature);
}

function knowsKey(key: G1, label: string, context: readonly Uint8Array[]) {
  return { label, context, relations: [{ target: key, terms: [{ base: G1.generator, witness: "key" }] }] };
}
