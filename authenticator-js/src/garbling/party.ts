import { concatBytes } from "@noble/hashes/utils.js";
import type { Bytes } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { G1 } from "../groups/points";
import type { Random } from "../groups/random";
import { BaseReceiver, BaseSender, PAIRS_BYTES } from "../ot/base";
import { BLOCK_BYTES, BLOCK_WORDS, type Words, wordsOf } from "../ot/blocks";
import { type Held, hold, keep } from "../ot/extension";
import { Shares } from "./shares";

export const HELLO_BYTES = G1.SIZE + PAIRS_BYTES;

/** The garbler or the evaluator, while the two run transfers in both directions to get random secrets. */
export class Party {
  readonly delta: Words;
  readonly hello: Bytes;
  private readonly sender: BaseSender;
  private readonly receiver: BaseReceiver;

  constructor(
    readonly garbles: boolean,
    private readonly context: Bytes,
    private readonly random: Random,
  ) {
    const delta = random(BLOCK_BYTES);
    delta[0] = ((delta[0] as number) & ~1) | Number(garbles);
    this.delta = wordsOf(delta);
    this.sender = new BaseSender(heldBy(garbles, context), random);
    this.receiver = new BaseReceiver(heldBy(!garbles, context), delta, random);
    this.hello = concatBytes(this.sender.publicKey, this.receiver.pairs);
  }

  /** Names this run. Both parties have had a say in it. */
  sessionWith(theirHello: Bytes): Bytes {
    const hellos = this.garbles ? [theirHello, this.hello] : [this.hello, theirHello];
    return digest("cloakroom/v1/garbling/session", this.context, ...hellos);
  }

  hold(theirHello: Bytes, count: number): Promise<Held> {
    const context = heldBy(this.garbles, this.sessionWith(theirHello));
    return hold(context, this.sender.keys(theirHello.subarray(G1.SIZE)), count, this.random);
  }

  keep(theirHello: Bytes, count: number, offer: Bytes): Promise<Words> {
    const context = heldBy(!this.garbles, this.sessionWith(theirHello));
    return keep(context, this.receiver.keys(theirHello.subarray(0, G1.SIZE)), this.receiver.choices, count, offer);
  }

  /** Each party sets the lowest bits itself, so that the garbler's Δ ends in 1 and the evaluator's in 0 whatever they chose. */
  secrets({ bits, macs }: Held, keys: Words): Shares {
    for (let i = 0, at = 0; i < bits.length; i++, at += BLOCK_WORDS) {
      keys[at] = (keys[at] as number) & ~1;
      macs[at] = ((macs[at] as number) & ~1) | (this.garbles ? 0 : (bits[i] as number));
    }
    return new Shares(bits, macs, keys);
  }
}

function heldBy(garbler: boolean, context: Bytes): Bytes {
  return digest("cloakroom/v1/garbling/holder", context, Uint8Array.of(Number(garbler)));
}
