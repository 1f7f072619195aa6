import type { Outcome } from "../vault/reports";
import { COMMAND, Failure } from "./failure";
import type { Result } from "./output";
import { count } from "./text";

export const CATCH_UP = `When that is mended: ${COMMAND} logs catch-up`;
const RUN_AGAIN = "When that is mended, run the command again.";

/** Adds the logs that a step has missed to its result. That fails the command, unless the other logs were `enough`. */
export function withOutcome(
  { json, lines = [] }: Result,
  { missed }: Pick<Outcome, "missed">,
  { advice = RUN_AGAIN, enough = false } = {},
): Result {
  if (missed.length === 0) return { json: { ...json, missed }, lines };
  return {
    json: { ...json, missed },
    lines: [
      ...lines,
      ...missed.map(({ url, message }) => `Not done at ${url}. ${message}`),
      ...(enough ? [advice] : []),
    ],
    ...(!enough && {
      failure: new Failure("unfinished", `This is not done at ${count(missed.length, "log")}.`, [advice]),
    }),
  };
}
