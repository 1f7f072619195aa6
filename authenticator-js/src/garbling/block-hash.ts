import { unsafe } from "@noble/ciphers/aes.js";
import type { Bytes } from "../encoding/bytes";
import { BLOCK_BYTES, BLOCK_WORDS, type Words } from "../ot/blocks";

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

  constructor(session: Bytes) {
    this.roundKeys = unsafe.expandKeyLE(session.subarray(0, BLOCK_BYTES)) as Uint32Array<ArrayBuffer>;
  }

  /** Adds the hash of a block of `source` to a block of `target`. */
  add(target: Words, to: number, source: Words, from: number, index: number, use: number): void {
    const t = BLOCK_WORDS * to;
    const s = BLOCK_WORDS * from;
    const { s0, s1, s2, s3 } = unsafe.encrypt(
      this.roundKeys,
      source[s] as number,
      source[s + 1] as number,
      source[s + 2] as number,
      source[s + 3] as number,
    );
    const outer = unsafe.encrypt(this.roundKeys, s0 ^ index, s1 ^ use, s2, s3);
    target[t] = (target[t] as number) ^ outer.s0 ^ s0;
    target[t + 1] = (target[t + 1] as number) ^ outer.s1 ^ s1;
    target[t + 2] = (target[t + 2] as number) ^ outer.s2 ^ s2;
    target[t + 3] = (target[t + 3] as number) ^ outer.s3 ^ s3;
  }
}
