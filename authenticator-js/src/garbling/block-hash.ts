import { unsafe } from "@noble/ciphers/aes.js";
import type { Bytes } from "../encoding/bytes";
import { addBlock, BLOCK_BYTES, BLOCK_WORDS, type Words } from "../ot/blocks";

/** With an index, each names the one place where a block is hashed. */
export const Use = {
  garblerTriple: 0,
  evaluatorTriple: 1,
  leftLabel: 2,
  rightLabel: 3,
  leftTag: 4,
  rightTag: 5,
} as const;

/**
 * Guo, Katz, Wang and Yu's tweakable correlation-robust hash, `π(π(x) ⊕ tweak) ⊕ π(x)`. Each gate waits for the one before, and
 * the platform's AES answers only asynchronously, so this takes noble's bare block function.
 */
export class BlockHash {
  private readonly roundKeys: Uint32Array<ArrayBuffer>;
  private readonly inner = new Int32Array(BLOCK_WORDS);

  constructor(session: Bytes) {
    this.roundKeys = unsafe.expandKeyLE(session.subarray(0, BLOCK_BYTES)) as Uint32Array<ArrayBuffer>;
  }

  /** Adds the hash of a block of `source` to a block of `target`. */
  add(target: Words, to: number, source: Words, from: number, index: number, use: number): void {
    const s = BLOCK_WORDS * from;
    const { s0, s1, s2, s3 } = unsafe.encrypt(
      this.roundKeys,
      source[s] as number,
      source[s + 1] as number,
      source[s + 2] as number,
      source[s + 3] as number,
    );
    const { inner } = this;
    inner[0] = s0;
    inner[1] = s1;
    inner[2] = s2;
    inner[3] = s3;
    this.addAgain(target, to, index, use);
  }

  /** Like `add`, of the same block as the last, in half the time. */
  addAgain(target: Words, to: number, index: number, use: number): void {
    const { inner } = this;
    const { s0, s1, s2, s3 } = unsafe.encrypt(
      this.roundKeys,
      (inner[0] as number) ^ index,
      (inner[1] as number) ^ use,
      inner[2] as number,
      inner[3] as number,
    );
    const t = BLOCK_WORDS * to;
    target[t] = (target[t] as number) ^ s0;
    target[t + 1] = (target[t + 1] as number) ^ s1;
    target[t + 2] = (target[t + 2] as number) ^ s2;
    target[t + 3] = (target[t + 3] as number) ^ s3;
    addBlock(target, to, inner, 0);
  }
}
