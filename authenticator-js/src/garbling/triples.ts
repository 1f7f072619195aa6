import { type Bytes, equalBytes, Malformed } from "../encoding/bytes";
import { addBlock, BLOCK_WORDS, bytesOf, copyBlock, pack, unpack, type Words, wordsOf } from "../ot/blocks";
import { type BlockHash, Use } from "./block-hash";
import type { Party } from "./party";
import { digestOf, type Shares } from "./shares";

/**
 * Corrects random secrets `z` to `x·y`, as in figure 5 of Katz, Ranellucci, Rosulek and Wang. The triples are leaky: a cheater can test
 * a guess at an `x`, and is caught if it is wrong. Call the methods in order.
 */
export class LeakyTriples {
  readonly x: Shares;
  readonly y: Shares;
  readonly z: Shares;
  /** Ends as this party's share of `x·y + z` times the sum of both Δ. */
  private readonly sums: Words;

  constructor(
    private readonly party: Pick<Party, "garbles" | "delta">,
    private readonly hash: BlockHash,
    secrets: Shares,
  ) {
    const count = secrets.count / 3;
    [this.x, this.y, this.z] = [secrets.part(0, count), secrets.part(count, count), secrets.part(2 * count, count)];
    this.sums = new Int32Array(BLOCK_WORDS * count);
  }

  rows(): Bytes {
    const { x, sums, hash } = this;
    const use = this.party.garbles ? Use.garblerTriple : Use.evaluatorTriple;
    const [rows, other] = [new Int32Array(sums.length), new Int32Array(BLOCK_WORDS)];
    for (let i = 0; i < x.count; i++) {
      hash.add(sums, i, x.keys, i, i, use);
      copyBlock(rows, i, sums, i);
      copyBlock(other, 0, x.keys, i);
      addBlock(other, 0, this.party.delta, 0);
      hash.add(rows, i, other, 0, i, use);
      this.addTimesBoth(rows, i, this.y, i);
      this.addTimesBoth(sums, i, this.z, i);
    }
    return bytesOf(rows);
  }

  /** The lowest bits of the sums. */
  absorb(theirRows: Bytes): Bytes {
    const { x, sums, hash } = this;
    const use = this.party.garbles ? Use.evaluatorTriple : Use.garblerTriple;
    const [rows, row, lowest] = [wordsOf(theirRows), new Int32Array(BLOCK_WORDS), new Uint8Array(x.count)];
    for (let i = 0; i < x.count; i++) {
      copyBlock(row, 0, rows, i);
      this.addTimesBoth(row, 0, this.y, i);
      addBlock(sums, i, row, 0, x.bits[i]);
      hash.add(sums, i, x.macs, i, i, use);
      lowest[i] = (sums[BLOCK_WORDS * i] as number) & 1;
    }
    return pack(lowest);
  }

  /** A digest that both parties have if every triple is right. Until they have compared it, no triple may be used. */
  correct(theirLowest: Bytes): Promise<Bytes> {
    const { z, sums } = this;
    const { garbles, delta } = this.party;
    const theirs = unpack(theirLowest, z.count);
    if (!equalBytes(pack(theirs), theirLowest)) throw new Malformed("An unused bit is set");
    for (let i = 0; i < z.count; i++) {
      const wrong = ((sums[BLOCK_WORDS * i] as number) & 1) ^ (theirs[i] as number);
      addBlock(sums, i, delta, 0, wrong);
      if (garbles) z.bits[i] = (z.bits[i] as number) ^ wrong;
      else addBlock(z.keys, i, delta, 0, wrong);
    }
    return digestOf(sums);
  }

  private addTimesBoth(target: Words, to: number, secrets: Shares, from: number): void {
    secrets.addTimesDelta(target, to, from, this.party.delta);
    addBlock(target, to, secrets.macs, from);
  }
}
