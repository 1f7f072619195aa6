// Asking several logs at once, so that none can hold up the others. No request outlives the call that made it.
import { VaultFailure } from "../failure";
import { explained, type Session, wasRefused } from "../session";
import { requireSteady, settleSteady } from "../sync";
import type { Logs } from "./logs";
import { merge } from "./replication";

export const NO_ANSWER = "None of the vault's logs can be used.";
const PATIENCE_MILLIS = 5000;
/** How many times that a log gets as long as it keeps answering. One that failed the last sync gets fewer. */
const ROUNDS = 12;
const ROUNDS_AFTER_FAILURE = 2;

export interface Answer<T> {
  readonly session: Session;
  readonly value: T;
}

type Work<T> = (session: Session) => Promise<T>;

/** A failure of the log ends up in `session.failure`. */
export async function attempt<T>(
  session: Session,
  work: Work<T>,
  cancelled?: AbortSignal,
): Promise<Answer<T> | undefined> {
  session.failure = undefined;
  session.cancelled = cancelled;
  try {
    return { session, value: await explained(() => work(session)) };
  } catch (error) {
    if (!(error instanceof VaultFailure)) throw error;
    if (error.code === "rollback") session.state.rolledBack ??= error.message;
    session.failure = error;
    return undefined;
  } finally {
    session.cancelled = undefined;
  }
}

/** Once `enough` have answered, the rest are given up when they fall silent. `patient` forgives an earlier failure. */
export async function askAll<T>(
  sessions: readonly Session[],
  enough: number,
  work: Work<T>,
  patient = false,
): Promise<Answer<T>[]> {
  const control = new AbortController();
  const waiting = new Set(sessions);
  let [succeeded, rounds, heard] = [0, 0, 0];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const answersSoFar = () => [...waiting].reduce((sum, { answers }) => sum + answers, 0);
  function watch(): void {
    clearTimeout(timer);
    heard = answersSoFar();
    timer = setTimeout(() => {
      const hasEnough = succeeded >= enough;
      const areSuspect = hasEnough && !patient && [...waiting].every(({ state }) => state.isFailing);
      const isSilent = hasEnough && answersSoFar() === heard;
      if (isSilent || ++rounds >= (areSuspect ? ROUNDS_AFTER_FAILURE : ROUNDS)) control.abort(tooSlow());
      else watch();
    }, PATIENCE_MILLIS);
  }
  const asked = sessions.map(async (session) => {
    const answer = await attempt(session, work, control.signal);
    waiting.delete(session);
    if (answer) succeeded++;
    if (succeeded > 0) watch();
    return answer;
  });
  try {
    return (await Promise.all(asked)).filter((answer) => answer !== undefined);
  } finally {
    control.abort(tooSlow());
    await Promise.allSettled(asked);
    clearTimeout(timer);
  }
}

/** For a login: asks no more seats than it takes, in order, and one more whenever one fails or is slow. May give too few. */
export async function askEnough<T>(logs: Logs, candidates: readonly Session[], work: Work<T>): Promise<Answer<T>[]> {
  const control = new AbortController();
  const [waiting, running, bySeat] = [[...candidates], new Set<Promise<void>>(), new Map<number, Answer<T>>()];
  async function ask(session: Session): Promise<void> {
    const steadily: Work<T> = () => {
      requireSteady(session);
      return work(session);
    };
    const answer = await attempt(session, steadily, control.signal);
    noteLapse(logs, session);
    if (answer) bySeat.set(session.sharing.seat, answer);
  }
  try {
    for (let slow = 0; bySeat.size < logs.threshold; ) {
      const next = running.size < logs.threshold - bySeat.size + slow ? waiting.shift() : undefined;
      if (next) {
        if (bySeat.has(next.sharing.seat)) continue;
        const asked: Promise<void> = ask(next).then(() => void running.delete(asked));
        running.add(asked);
      } else if (running.size === 0) break;
      else if (await isSlow(Promise.race(running))) slow++;
    }
  } finally {
    control.abort(tooSlow());
    await Promise.allSettled(running);
    merge(logs);
  }
  return [...bySeat.values()].slice(0, logs.threshold);
}

/** Remembers how a log did in a login. Neither a good answer nor another failure makes up for cheating. */
export function noteLapse(logs: Logs, session: Session): void {
  const { state, failure, now } = session;
  if (logs.lapseOf(session)?.code === "log-cheated" && failure?.code !== "log-cheated") return;
  if (failure) state.lapse = { code: failure.code, message: failure.message, at: now };
  else delete state.lapse;
}

/** Brings the device up to date with every log that answers, and gives those that did. */
export async function settleAll(logs: Logs): Promise<Session[]> {
  const asked = logs.sessions;
  await askAll(asked, logs.threshold, settleSteady);
  for (const session of asked) {
    // It is back from an outage that explains the lapse.
    if (session.state.isFailing && !session.failure) noteLapse(logs, session);
    session.state.isFailing = session.failure !== undefined;
    const isAbandoned = session.state.unfinished === "move" && logs.state.move?.to.logKey !== session.state.log.logKey;
    if ((isAbandoned || logs.isFormer(session)) && wasRefused(session.failure, "bad-signature"))
      session.state.gone = true;
  }
  merge(logs);
  return logs.joined.filter(({ failure }) => !failure);
}

/** Settles, and fails unless some log answers. */
export async function settleSome(logs: Logs): Promise<Session[]> {
  const answered = await settleAll(logs);
  if (answered.length === 0) throw logs.shortage(NO_ANSWER);
  return answered;
}

/** Settles, and gives the logs that a change goes to. */
export async function writersOf(logs: Logs): Promise<Session[]> {
  await settleAll(logs);
  if (logs.healthy.length < logs.threshold) throw logs.shortage();
  return logs.healthy;
}

async function isSlow(work: Promise<void>): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, PATIENCE_MILLIS, true);
  });
  return Promise.race([work.then(() => false), late]).finally(() => clearTimeout(timer));
}

function tooSlow(): Error {
  return new Error("it took much longer than the other logs");
}
