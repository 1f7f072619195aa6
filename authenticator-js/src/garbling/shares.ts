import { concatBytes } from "@noble/hashes/utils.js";
import { type Bytes, equalBytes, Malformed } from "../encoding/bytes";
import { addBlock, BLOCK_WORDS, bytesOf, copyBlock, pack, unpack, type Words, xor } from "../ot/blocks";

export const DIGEST_BYTES = 32;

export async function digestOf(blocks: Words): Promise<Bytes> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytesOf(blocks)));
}

/**
 * One party's side of secret bits. Each is the sum of both parties' bits. This party has a MAC on its own bit, and the key of the
 * other's MAC, which is that key plus the other's bit times this party's Δ.
 */
export class Shares {
  constructor(
    readonly bits: Bytes,
    readonly macs: Words,
    readonly keys: Words,
  ) {}

  static zeros(count: number): Shares {
    return new Shares(new Uint8Array(count), new Int32Array(BLOCK_WORDS * count), new Int32Array(BLOCK_WORDS * count));
  }

  static openingBytes(count: number): number {
    return Math.ceil(count / 8) + DIGEST_BYTES;
  }

  get count(): number {
    return this.bits.length;
  }

  /** A view. */
  part(from: number, count: number): Shares {
    const [start, end] = [BLOCK_WORDS * from, BLOCK_WORDS * (from + count)];
    const bits = this.bits.subarray(from, from + count);
    return new Shares(bits, this.macs.subarray(start, end), this.keys.subarray(start, end));
  }

  copy(to: number, source: Shares, from: number): void {
    this.bits[to] = source.bits[from] as number;
    copyBlock(this.macs, to, source.macs, from);
    copyBlock(this.keys, to, source.keys, from);
  }

  /** Adds `bit` times a secret of `source`. */
  add(to: number, source: Shares, from: number, bit = 1): void {
    this.bits[to] = (this.bits[to] as number) ^ ((source.bits[from] as number) & bit);
    addBlock(this.macs, to, source.macs, from, bit);
    addBlock(this.keys, to, source.keys, from, bit);
  }

  /** Adds this party's share of a secret times its own Δ. The other party's share of that is its MAC. */
  addTimesDelta(target: Words, to: number, from: number, delta: Words): void {
    addBlock(target, to, this.keys, from);
    addBlock(target, to, delta, 0, this.bits[from]);
  }

  async opening(): Promise<Bytes> {
    return concatBytes(pack(this.bits), await digestOf(this.macs));
  }

  /** The secrets, one a byte. Throws `Malformed` unless the other party's opening is of the bits that it holds. */
  async open(opening: Bytes, delta: Words): Promise<Bytes> {
    const theirs = unpack(opening, this.count);
    const macs = this.keys.slice();
    for (let i = 0; i < this.count; i++) addBlock(macs, i, delta, 0, theirs[i]);
    if (!equalBytes(opening, concatBytes(pack(theirs), await digestOf(macs)))) {
      throw new Malformed("An opened bit does not fit its MAC");
    }
    return xor(this.bits, theirs);
  }
}
