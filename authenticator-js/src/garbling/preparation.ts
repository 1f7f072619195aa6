import { concatBytes } from "@noble/hashes/utils.js";
import { type Bytes, equalBytes, Malformed } from "../encoding/bytes";
import { Reader } from "../encoding/reader";
import type { Random } from "../groups/random";
import { BLOCK_BYTES } from "../ot/blocks";
import { offerBytes } from "../ot/extension";
import { BlockHash } from "./block-hash";
import { Buckets, commitmentTo, NONCE_BYTES } from "./buckets";
import { type Garbled, garbledFrom, TABLE_BYTES } from "./garbled";
import { masksOf } from "./masks";
import { HELLO_BYTES, Party } from "./party";
import type { Plan } from "./plan";
import { DIGEST_BYTES, Shares } from "./shares";
import { LeakyTriples } from "./triples";

export const STEPS = 4;

/** Sends the garbler one step's message, and resolves to its answer. */
export type Exchange = (step: number, message: Bytes) => Promise<Bytes>;

/** The evaluator's side of all that needs no input. Throws `Malformed`, and sends no more, if the garbler cheats. */
export async function prepareToEvaluate(
  plan: Plan,
  context: Bytes,
  exchange: Exchange,
  random: Random,
): Promise<Garbled> {
  const { secrets, circuit } = plan;
  const ask = async (step: number, parts: Bytes[], first: number, second: number) =>
    Reader.whole(
      await exchange(step, concatBytes(...parts)),
      (reader) => [reader.raw(first), reader.raw(second)] as const,
    );

  const party = new Party(false, context, random);
  const [hello, offer] = await ask(0, [party.hello], HELLO_BYTES, offerBytes(secrets));
  const session = party.sessionWith(hello);
  const keys = await party.keep(hello, secrets, offer);
  const held = await party.hold(hello, secrets);
  const masks = masksOf(plan, party.secrets(held, keys));

  const triples = new LeakyTriples(party, new BlockHash(session), masks.unused);
  const ownOffer = [held.body, await held.check(held.body), triples.rows()];
  const [rows, lowest] = await ask(1, ownOffer, BLOCK_BYTES * plan.triples, Math.ceil(plan.triples / 8));
  const ownLowest = triples.absorb(rows);
  const [ownDigest, nonce] = [await triples.correct(lowest), random(NONCE_BYTES)];

  const commitment = commitmentTo(session, ownDigest, nonce);
  const [theirDigest, theirNonce] = await ask(2, [ownLowest, commitment], DIGEST_BYTES, NONCE_BYTES);
  if (!equalBytes(ownDigest, theirDigest)) throw new Malformed("The triples are not products");

  const buckets = await Buckets.drawn(triples, masks, nonce, theirNonce);
  const { toOpen } = buckets;
  const [opening, tables] = await ask(
    3,
    [nonce, await toOpen.opening()],
    Shares.openingBytes(toOpen.count),
    TABLE_BYTES * circuit.andCount,
  );
  return garbledFrom(session, party.delta, masks, buckets.offsets(await toOpen.open(opening, party.delta)), tables);
}
