import type { Circuit } from "../circuit/circuit";

const STATISTICAL_BITS = 40;

/** A circuit whose first `sharedInputs` inputs are secret, and whose others both parties know. */
export interface Plan {
  readonly circuit: Circuit;
  readonly sharedInputs: number;
  /** How many leaky triples each AND gate takes. */
  readonly bucket: number;
  readonly triples: number;
  /** How many random secrets it takes in all. */
  readonly secrets: number;
}

export function planOf(circuit: Circuit, sharedInputs: number): Plan {
  const { andCount } = circuit;
  if (andCount < 2) throw new RangeError("Buckets need at least two AND gates");
  const bucket = 1 + Math.ceil(STATISTICAL_BITS / (31 - Math.clz32(andCount)));
  const triples = bucket * andCount;
  return { circuit, sharedInputs, bucket, triples, secrets: sharedInputs + andCount + 3 * triples };
}
