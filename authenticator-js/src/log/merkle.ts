import { sha256 } from "@noble/hashes/sha2.js";
import type { Bytes } from "../encoding/bytes";
import { Writer } from "../encoding/writer";

/** The right edge of an RFC 6962 tree: the roots of its full subtrees, largest first. It is enough to go on appending. */
export class Frontier {
  constructor(
    readonly size = 0,
    readonly peaks: readonly Bytes[] = [],
  ) {}

  append(leaf: Bytes): Frontier {
    const peaks = [...this.peaks];
    let carried = leaf;
    for (let size = this.size; size % 2 === 1; size = (size - 1) / 2) carried = parent(peaks.pop() as Bytes, carried);
    return new Frontier(this.size + 1, [...peaks, carried]);
  }

  /** Of a tree with at least one leaf. */
  root(): Bytes {
    return this.peaks.reduceRight((right, left) => parent(left, right));
  }
}

export function leafOf(time: number, contentDigest: Uint8Array): Bytes {
  return sha256(new Writer().u8(0).u64(time).raw(contentDigest).bytes()) as Bytes;
}

function parent(left: Bytes, right: Bytes): Bytes {
  return sha256(new Writer().u8(1).raw(left).raw(right).bytes()) as Bytes;
}
