// 128 random oblivious transfers: Masny and Rindal's endemic transfer, on G1.

import type { Bytes } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { at } from "../encoding/lists";
import { Reader } from "../encoding/reader";
import { Writer } from "../encoding/writer";
import { hashToPoint } from "../groups/hashes";
import { G1 } from "../groups/points";
import type { Random } from "../groups/random";
import { Scalar } from "../groups/scalar";
import { BLOCK_BITS, bitOf } from "./blocks";

export const PAIRS_BYTES = BLOCK_BITS * 2 * G1.SIZE;

type Pair = readonly [Bytes, Bytes];

/** Gets two keys for each transfer, and does not learn which the receiver has. */
export class BaseSender {
  readonly publicKey: Bytes;
  private readonly secret: Scalar;

  constructor(
    private readonly context: Bytes,
    random: Random,
  ) {
    this.secret = Scalar.random(random);
    this.publicKey = G1.generator.pow(this.secret).encode();
  }

  keys(pairs: Bytes): Bytes[][] {
    return Reader.whole(pairs, (reader) =>
      Array.from({ length: BLOCK_BITS }, (_, index) => {
        const pair = [reader.raw(G1.SIZE), reader.raw(G1.SIZE)] as const;
        return pair.map((point, side) => {
          const key = G1.decode(point).times(offset(this.context, index, side, at(pair, 1 - side)));
          return keyOf(this.context, index, side, this.publicKey, pair, key.powBlinded(this.secret));
        });
      }),
    );
  }
}

/** Gets the key of each transfer that a bit of `choices` names. */
export class BaseReceiver {
  readonly pairs: Bytes;
  private readonly transfers: readonly { side: number; secret: Scalar; pair: Pair }[];

  constructor(
    private readonly context: Bytes,
    readonly choices: Bytes,
    random: Random,
  ) {
    this.transfers = Array.from({ length: BLOCK_BITS }, (_, index) => {
      const [side, secret] = [bitOf(choices, index), Scalar.random(random)];
      const other = hashToPoint("OT-FILLER", [random(32)]).encode();
      const points = [
        G1.generator
          .pow(secret)
          .over(offset(context, index, side, other))
          .encode(),
        other,
      ];
      return { side, secret, pair: [at(points, side), at(points, 1 - side)] };
    });
    this.pairs = this.transfers.reduce((writer, { pair }) => writer.raw(pair[0]).raw(pair[1]), new Writer()).bytes();
  }

  keys(publicKey: Bytes): Bytes[] {
    const point = G1.decode(publicKey);
    return this.transfers.map(({ side, secret, pair }, index) =>
      keyOf(this.context, index, side, publicKey, pair, point.pow(secret)),
    );
  }
}

function offset(context: Bytes, index: number, side: number, other: Bytes): G1 {
  return hashToPoint("OT-OFFSET", [context, Uint8Array.of(index, side), other]);
}

function keyOf(context: Bytes, index: number, side: number, publicKey: Bytes, pair: Pair, shared: G1): Bytes {
  return digest("cloakroom/v1/ot/key", context, Uint8Array.of(index, side), publicKey, ...pair, shared.encode());
}
