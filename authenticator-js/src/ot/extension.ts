// Any number of correlated transfers from 128 base ones: Roy's SoftSpokenOT, with groups of four. For each transfer the holder
// gets a random bit and a MAC, and the keeper a key, with MAC = key ⊕ bit·Δ. The keeper's base choices are Δ.

import { type Bytes, equalBytes, Malformed } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { at } from "../encoding/lists";
import { Reader } from "../encoding/reader";
import { Writer } from "../encoding/writer";
import type { Random } from "../groups/random";
import { linearHash, stream } from "./aes";
import {
  addWords,
  BLOCK_BITS,
  BLOCK_BYTES,
  bitOf,
  bytesOf,
  transpose,
  unpack,
  type Words,
  wordsOf,
  xor,
} from "./blocks";
import { GROUP_BITS, GROUPS, LEAVES_BYTES, receiveLeaves, sendLeaves } from "./leaves";

const CHECK_BYTES = (BLOCK_BITS + 1) * BLOCK_BYTES;

export interface Held {
  /** One a byte. */
  readonly bits: Bytes;
  readonly macs: Words;
  /** What the keeper gets, followed by `check` of it. */
  readonly body: Bytes;
  check(body: Bytes): Promise<Bytes>;
}

export function offerBytes(count: number): number {
  return LEAVES_BYTES + (GROUPS - 1) * columnBytes(count) + CHECK_BYTES;
}

export async function hold(context: Bytes, baseKeys: Bytes[][], count: number, random: Random): Promise<Held> {
  const writer = new Writer();
  const columns: Words[] = [];
  const choices = new Int32Array(columnBytes(count) / 4);
  for (let group = 0; group < GROUPS; group++) {
    const streams = await expand(sendLeaves(context, group, baseKeys, writer, random), count);
    for (let bit = 0; bit < GROUP_BITS; bit++) columns.push(sum(streams.filter((_, leaf) => (leaf >> bit) & 1)));
    const own = sum(streams);
    if (group === 0) choices.set(own);
    else writer.raw(bytesOf(sum([own, choices])));
  }
  return {
    bits: unpack(bytesOf(choices), count),
    macs: transpose(columns, count),
    body: writer.bytes(),
    async check(body) {
      const hash = await checkHash(context, body);
      const hashes = await Promise.all([...columns, choices].map((column, index) => hash(index, bytesOf(column))));
      return hashes.reduce((all, next) => all.raw(next), new Writer()).bytes();
    },
  };
}

/** The keys. Throws `Malformed` unless the holder has made the same choices in every group. */
export async function keep(
  context: Bytes,
  baseKeys: Bytes[],
  delta: Bytes,
  count: number,
  offer: Bytes,
): Promise<Words> {
  const length = columnBytes(count);
  const { groups, hashes } = Reader.whole(offer, (reader) => ({
    groups: Array.from({ length: GROUPS }, (_, group) => ({
      leaves: receiveLeaves(context, group, baseKeys, delta, reader),
      correction: wordsOf(group === 0 ? new Uint8Array(length) : reader.raw(length)),
    })),
    hashes: Array.from({ length: BLOCK_BITS + 1 }, () => reader.raw(BLOCK_BYTES)),
  }));
  const columns: Words[] = [];
  for (const { leaves, correction } of groups) {
    const streams = await expand(leaves, count);
    for (let bit = 0; bit < GROUP_BITS; bit++) {
      const chosen = bitOf(delta, columns.length);
      const column = new Int32Array(length / 4);
      for (const [leaf, words] of streams.entries()) addWords(column, words, chosen ^ ((leaf >> bit) & 1));
      addWords(column, correction, chosen);
      columns.push(column);
    }
  }
  const hash = await checkHash(context, offer.subarray(0, -CHECK_BYTES));
  const ofChoices = wordsOf(xor(at(hashes, BLOCK_BITS), await hash(BLOCK_BITS, new Uint8Array(length))));
  let wrong = 0;
  for (const [index, column] of columns.entries()) {
    const expected = await hash(index, bytesOf(column));
    addWords(wordsOf(expected), ofChoices, bitOf(delta, index));
    wrong |= Number(!equalBytes(expected, at(hashes, index)));
  }
  if (wrong) throw new Malformed("The transfers' choices are inconsistent");
  return transpose(columns, count);
}

/** With a last block that is never used, and hides the choices in their hash. */
function columnBytes(count: number): number {
  return BLOCK_BYTES * (Math.ceil(count / BLOCK_BITS) + 1);
}

function expand(keys: readonly Bytes[], count: number): Promise<Words[]> {
  return Promise.all(keys.map(async (key) => wordsOf(await stream(key, columnBytes(count)))));
}

function sum(terms: readonly Words[]): Words {
  const total = at(terms, 0).slice();
  for (const term of terms.slice(1)) addWords(total, term);
  return total;
}

async function checkHash(context: Bytes, body: Bytes) {
  const hashed = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  return linearHash(digest("cloakroom/v1/ot/check", context, hashed));
}
