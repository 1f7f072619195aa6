import type { Bytes } from "../encoding/bytes";
import { G1 } from "../groups/points";
import { Scalar } from "../groups/scalar";
import { verify } from "./verifier";

export const SIGNATURE_SIZE = 2 * Scalar.SIZE;

/** Whether `signature` proves knowledge of the logarithm of `key`, bound to the label and the context. */
export function isSignedBy(key: G1, label: string, context: readonly Uint8Array[], signature: Bytes): boolean {
  const relations = [{ target: key, terms: [{ base: G1.generator, witness: "key" }] }];
  return verify({ label, context, relations }, signature);
}
