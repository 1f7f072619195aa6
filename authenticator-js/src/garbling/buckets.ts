// Wang, Ranellucci and Katz's bucketing. A gate takes several leaky triples at random, and is safe if one of them has not leaked.

import type { Bytes } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { stream } from "../ot/aes";
import { type Words, wordsOf } from "../ot/blocks";
import type { Masks } from "./masks";
import { Shares } from "./shares";
import type { LeakyTriples } from "./triples";

export const NONCE_BYTES = 32;

/** Binds the evaluator to its digest of the triples, and to its nonce, before it sees the garbler's. */
export function commitmentTo(session: Bytes, triplesDigest: Bytes, nonce: Bytes): Bytes {
  return digest("cloakroom/v1/garbling/commitment", session, triplesDigest, nonce);
}

export class Buckets {
  /** For each gate: each of its `y` plus the right mask, then the sum of its `x` plus the left mask. */
  readonly toOpen: Shares;
  private readonly size: number;

  private constructor(
    private readonly triples: LeakyTriples,
    private readonly masks: Masks,
    private readonly order: Words,
  ) {
    const gates = masks.left.count;
    this.size = order.length / gates;
    this.toOpen = Shares.zeros(order.length + gates);
    for (let gate = 0, at = 0; gate < gates; gate++, at++) {
      const last = at + this.size;
      this.toOpen.copy(last, masks.left, gate);
      for (; at < last; at++) {
        const triple = order[at - gate] as number;
        this.toOpen.copy(at, triples.y, triple);
        this.toOpen.add(at, masks.right, gate);
        this.toOpen.add(last, triples.x, triple);
      }
    }
  }

  static async drawn(
    triples: LeakyTriples,
    masks: Masks,
    evaluatorNonce: Bytes,
    garblerNonce: Bytes,
  ): Promise<Buckets> {
    const seed = digest("cloakroom/v1/garbling/buckets", evaluatorNonce, garblerNonce);
    const draws = wordsOf(await stream(seed, 4 * triples.x.count));
    const order = new Int32Array(draws.length);
    for (let i = 0; i < order.length; i++) {
      const other = ((draws[i] as number) >>> 0) % (i + 1);
      order[i] = order[other] as number;
      order[other] = i;
    }
    return new Buckets(triples, masks, order);
  }

  /** For each gate, the product of its operands' masks plus its result's mask. */
  offsets(opened: Bytes): Shares {
    const { triples, masks, order } = this;
    const offsets = Shares.zeros(masks.left.count);
    for (let gate = 0, at = 0; gate < offsets.count; gate++, at++) {
      offsets.copy(gate, masks.result, gate);
      for (const last = at + this.size; at < last; at++) {
        const triple = order[at - gate] as number;
        offsets.add(gate, triples.z, triple);
        offsets.add(gate, triples.x, triple, opened[at]);
      }
      offsets.add(gate, masks.right, gate, opened[at]);
    }
    return offsets;
  }
}
