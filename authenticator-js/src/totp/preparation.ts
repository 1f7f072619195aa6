import { type Bytes, Malformed } from "../encoding/bytes";
import { Reader } from "../encoding/reader";
import { Writer } from "../encoding/writer";
import { type Garbled, readGarbled, writeGarbled } from "../garbling/garbled";
import type { Plan } from "../garbling/plan";
import { type Exchange, prepareToEvaluate, STEPS } from "../garbling/preparation";
import type { Random } from "../groups/random";
import { planFor } from "./circuit";
import { isSuite } from "./suite";

export interface PreparationInput {
  readonly suite: number;
  /** What the log binds the preparation to. */
  readonly context: Bytes;
  readonly exchange: Exchange;
  /** Gets the part that is done, from 0 to 1. */
  readonly progress?: ((done: number) => void) | undefined;
}

/** All of one code's work that needs neither its entry nor the time. Store the result sealed. Throws `Malformed` if the log cheats. */
export async function prepare(
  { suite, context, exchange, progress }: PreparationInput,
  random: Random,
): Promise<Bytes> {
  const reporting: Exchange = (step, message) => {
    progress?.((step + 1) / (STEPS + 1));
    return exchange(step, message);
  };
  progress?.(0);
  const garbled = await prepareToEvaluate(planFor(suite), context, reporting, random);
  progress?.(1);
  return writeGarbled(Writer.versioned().u8(suite), garbled).bytes();
}

export function readPrepared(prepared: Bytes): { plan: Plan; garbled: Garbled } {
  return Reader.message(prepared, (reader) => {
    const suite = reader.u8();
    if (!isSuite(suite)) throw new Malformed("There is no such suite");
    const plan = planFor(suite);
    return { plan, garbled: readGarbled(reader, plan) };
  });
}
