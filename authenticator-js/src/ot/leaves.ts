// Turns four base transfers into 16 seeds, of which the receiver gets all but the one that its choices spell.

import { type Bytes, equalBytes, Malformed } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { at } from "../encoding/lists";
import type { Reader } from "../encoding/reader";
import type { Writer } from "../encoding/writer";
import type { Random } from "../groups/random";
import { BLOCK_BITS, BLOCK_BYTES, bitOf, xor } from "./blocks";

export const GROUP_BITS = 4;
export const GROUPS = BLOCK_BITS / GROUP_BITS;
const LEAVES = 1 << GROUP_BITS;
const COMMITMENT_BYTES = 32;
export const LEAVES_BYTES = GROUPS * LEAVES * (COMMITMENT_BYTES + GROUP_BITS * BLOCK_BYTES);

/** The keys of one group's streams. Each seed goes under every base key whose side differs from its number's bit. */
export function sendLeaves(context: Bytes, group: number, keys: Bytes[][], writer: Writer, random: Random): Bytes[] {
  return Array.from({ length: LEAVES }, (_, leaf) => {
    const seed = random(BLOCK_BYTES);
    writer.raw(fromSeed("commitment", context, group, leaf, seed));
    for (let bit = 0; bit < GROUP_BITS; bit++) {
      writer.raw(xor(seed, pad(at(at(keys, GROUP_BITS * group + bit), 1 - ((leaf >> bit) & 1)), leaf)));
    }
    return fromSeed("stream", context, group, leaf, seed);
  });
}

/** The missing leaf's key is of no use, and costs the same work, so that the time does not tell which it is. */
export function receiveLeaves(context: Bytes, group: number, keys: Bytes[], choices: Bytes, reader: Reader): Bytes[] {
  let wrong = 0;
  const streams = Array.from({ length: LEAVES }, (_, leaf) => {
    const commitment = reader.raw(COMMITMENT_BYTES);
    let seed = new Uint8Array(BLOCK_BYTES);
    for (let bit = 0; bit < GROUP_BITS; bit++) {
      const held = bitOf(choices, GROUP_BITS * group + bit) ^ ((leaf >> bit) & 1);
      const candidate = xor(reader.raw(BLOCK_BYTES), pad(at(keys, GROUP_BITS * group + bit), leaf));
      wrong |= held & Number(!equalBytes(commitment, fromSeed("commitment", context, group, leaf, candidate)));
      seed = seed.map((byte, index) => byte | ((candidate[index] as number) & -held));
    }
    return fromSeed("stream", context, group, leaf, seed);
  });
  if (wrong) throw new Malformed("A transfer's seed does not fit its commitment");
  return streams;
}

function pad(key: Bytes, leaf: number): Bytes {
  return digest("cloakroom/v1/ot/pad", key, Uint8Array.of(leaf));
}

function fromSeed(purpose: string, context: Bytes, group: number, leaf: number, seed: Bytes): Bytes {
  return digest(`cloakroom/v1/ot/${purpose}`, context, Uint8Array.of(group, leaf), seed);
}
