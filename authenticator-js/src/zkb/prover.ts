import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import type { Circuit } from "../circuit/circuit";
import { type Bytes, VERSION } from "../encoding/bytes";
import { frame, u32, Writer } from "../encoding/writer";
import type { Random } from "../groups/random";
import { LANES, Lanes } from "./lanes";
import { PARTIES, runParties, type Three, three } from "./parties";
import { SALT_LENGTH, SEED_LENGTH, Views } from "./views";

/** A false claim survives each with probability 2/3, and all with less than 2^-93. */
const REPETITIONS = 5 * LANES;

/** "I know an input on which the circuit gives this output." Both are whole bytes. */
export interface Claim {
  /** Names the circuit, which is not hashed itself. */
  readonly label: string;
  readonly circuit: Circuit;
  readonly output: Bytes;
  /** Whatever else the proof is to be bound to. */
  readonly context: readonly Bytes[];
}

interface Party {
  readonly seed: Bytes;
  readonly view: Bytes;
  readonly output: Bytes;
  readonly commitment: Bytes;
}

/**
 * ZKB++: shares the input among three imagined parties, runs the circuit between them and commits to their views. The
 * hash of all that picks two parties to open.
 */
export async function prove(claim: Claim, input: Bytes, random: Random): Promise<Bytes> {
  const { label, circuit, output, context } = claim;
  if (8 * input.length !== circuit.inputCount) throw new RangeError("The input does not fit the circuit");
  const salt = random(SALT_LENGTH);
  const seeds = random(REPETITIONS * PARTIES * SEED_LENGTH);
  const views = new Views(circuit, salt);
  const groups = Array.from({ length: REPETITIONS / LANES }, (_, group) =>
    runGroup(circuit, views, input, seeds, group * LANES),
  );
  const repetitions = (await Promise.all(groups)).flat();

  const transcript = concatBytes(...repetitions.flat().flatMap((party) => [party.commitment, party.output]));
  const hashed = frame(["zkb/v1/challenge", Uint8Array.of(VERSION), label, output, frame(context), salt, transcript]);
  const challenge = new Uint8Array(await crypto.subtle.digest("SHA-256", hashed));

  const proof = new Writer().raw(salt).raw(challenge);
  firstParties(challenge).forEach((first, repetition) => {
    const parties = repetitions[repetition] as Three<Party>;
    const [replayed, second, hidden] = three((step) => parties[(first + step) % PARTIES] as Party);
    proof.raw(replayed.seed).raw(second.seed).raw(hidden.commitment);
    // No seed gives party 2's share of the input.
    if (hidden !== parties[2]) proof.raw(parties[2].view.subarray(0, input.length));
    proof.raw(second.view.subarray(input.length));
  });
  return proof.bytes();
}

/** The repetitions from `start` on, one for each lane. */
async function runGroup(
  circuit: Circuit,
  views: Views,
  input: Bytes,
  seeds: Bytes,
  start: number,
): Promise<Three<Party>[]> {
  const seedOf = (lane: number, party: number) => {
    const at = SEED_LENGTH * (PARTIES * (start + lane) + party);
    return seeds.subarray(at, at + SEED_LENGTH);
  };
  const lanes = three(() => new Lanes(views.length));
  await inEachLane(async (lane) => {
    const tapes = await Promise.all(three((party) => views.tape(start + lane, party, seedOf(lane, party))));
    tapes[2].set(input.map((byte, i) => byte ^ (tapes[0][i] as number) ^ (tapes[1][i] as number)));
    three((party) => lanes[party].string(lane).set(tapes[party]));
  });
  const outputs = runParties(circuit, lanes);
  return inEachLane((lane) =>
    Promise.all(
      three(async (party) => {
        const seed = seedOf(lane, party);
        const view = lanes[party].string(lane);
        const commitment = await views.commit(start + lane, party, seed, view);
        return { seed, view, output: outputs[party].string(lane), commitment };
      }),
    ),
  );
}

function inEachLane<T>(work: (lane: number) => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: LANES }, (_, lane) => work(lane)));
}

/** The first party that each repetition opens. Pairs of bits that spell 3 are skipped, so that none is favoured. */
function firstParties(challenge: Bytes): number[] {
  const parties: number[] = [];
  for (let block = 0; parties.length < REPETITIONS; block++) {
    for (const byte of sha256(frame(["zkb/v1/parties", challenge, u32(block)]))) {
      parties.push(...[0, 2, 4, 6].map((shift) => (byte >> shift) & 3).filter((party) => party < PARTIES));
    }
  }
  return parties.slice(0, REPETITIONS);
}
