import { swap32IfBE } from "@noble/hashes/utils.js";
import type { Bytes } from "../encoding/bytes";

/** So many repetitions run at once, one in each bit of an integer. */
export const LANES = 32;

/**
 * One byte string for each lane. While it is sliced, the word at `slot(position)` holds that bit of all the strings.
 * It starts as zeros, which are the same either way.
 */
export class Lanes {
  readonly words: Int32Array<ArrayBuffer>;
  private readonly columns: number;

  constructor(private readonly length: number) {
    this.columns = Math.ceil(length / 4);
    this.words = new Int32Array(LANES * this.columns);
  }

  /** A window on one string, while not sliced. */
  string(lane: number): Bytes {
    return new Uint8Array(this.words.buffer, 4 * lane * this.columns, this.length);
  }

  slot(position: number): number {
    return (position & 31) * this.columns + (position >> 5);
  }

  slice(): void {
    swap32IfBE(new Uint32Array(this.words.buffer));
    this.transpose();
  }

  unslice(): void {
    this.transpose();
    swap32IfBE(new Uint32Array(this.words.buffer));
  }

  /** Transposes every column as a 32 × 32 matrix of bits, by exchanging ever smaller blocks. */
  private transpose(): void {
    const { words, columns } = this;
    for (let size = 16, mask = 0xffff; size > 0; size >>= 1, mask ^= mask << size) {
      for (let row = 0; row < LANES; row += 2 * size) exchange(words, row * columns, size * columns, size, mask);
    }
  }
}

function exchange(words: Int32Array, from: number, count: number, size: number, mask: number): void {
  for (let at = from, end = from + count; at < end; at++) {
    const high = words[at] as number;
    const low = words[at + count] as number;
    const difference = ((high >> size) ^ low) & mask;
    words[at] = high ^ (difference << size);
    words[at + count] = low ^ difference;
  }
}
