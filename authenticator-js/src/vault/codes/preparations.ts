// The work for a code that needs neither its entry nor the time. It takes seconds and megabytes, so it is done ahead and kept in blobs.
import { hex } from "@scure/base";
import { type Bytes, fromBase64Url, toBase64Url } from "../../encoding/bytes";
import { Reader } from "../../encoding/reader";
import { frame, Writer } from "../../encoding/writer";
import { ID_SIZE } from "../../log/record";
import { binary } from "../../log/transport";
import { prepare } from "../../totp/preparation";
import { suiteOf } from "../../totp/suite";
import type { StoredCode } from "../change";
import { liveEntries } from "../contents";
import type { DeviceFile } from "../device-file";
import { MAX_CODES } from "../entries";
import type { VaultFailure } from "../failure";
import { SECRET_SIZE } from "../keyring";
import type { Preparation } from "../membership";
import type { Progress } from "../reports";
import { seal, unsealBytes } from "../sealing";
import { attempt, noteLapse, settleAll } from "../seats/asking";
import type { Logs } from "../seats/logs";
import type { Session } from "../session";

const READY = 2;
/** A device that is put back from an older backup then has none to spend a second time. */
const LIFETIME_SECONDS = 7 * 86_400;
const MAX_MESSAGE_BYTES = 32 << 20;

/** By log key: logs that have failed in the present call, for reasons that do not depend on a site. */
export type Failures = Map<string, VaultFailure>;

export function liveCodes({ state, threshold }: Logs): StoredCode[] {
  return threshold === 1 ? liveEntries(state.contents, "code").slice(0, MAX_CODES) : [];
}

/** 0 for a vault without codes. */
export function suiteFor(logs: Logs): number {
  return suiteOf(liveCodes(logs).map(({ algorithm }) => algorithm));
}

export function readyPreparations(logs: Logs, { state }: Session, suite = suiteFor(logs)): Preparation[] {
  return state.preparations.filter(
    (preparation) => preparation.suite === suite && logs.now - preparation.madeAt < LIFETIME_SECONDS,
  );
}

/** The logs to use for codes, best first. A former log lacks the shares of newer ones. */
export function codeLogs(logs: Logs, failures: Failures, orderOf: (session: Session) => number): Session[] {
  for (const session of logs.current) session.failure ??= failures.get(session.state.log.logKey);
  const usable = logs.current.filter(({ failure, state }) => !failure && state.sharing);
  return usable.sort((one, other) => logs.rankOf(one) - logs.rankOf(other) || orderOf(one) - orderOf(other));
}

export function noteFailures({ current }: Logs, failures: Failures): void {
  for (const { state, failure } of current) if (failure) failures.set(state.log.logKey, failure);
}

/** Forgets preparations that are old or of another suite, and removes every blob that the state no longer names. */
export async function sweep(logs: Logs): Promise<void> {
  const { blobs } = logs.ports;
  const { current } = logs;
  for (const member of logs.state.members) {
    const session = logs.sessionOf(member);
    member.preparations = current.includes(session) ? readyPreparations(logs, session) : [];
  }
  const kept = logs.state.members.flatMap(({ preparations }) => preparations.map(blobName));
  for (const name of await blobs.names()) if (!kept.includes(name)) await blobs.remove(name);
}

export async function topUp(device: DeviceFile, progress?: Progress): Promise<void> {
  const failures: Failures = new Map();
  let total = 0;
  // Bounded, because a log could drop each preparation as soon as it is done.
  for (let done = 0; done < READY; done++) {
    const isNeeded = await device.ports.blobs.exclusively(async () => {
      const { suite, missing } = await device.run(async (logs) => {
        await sweep(logs);
        const working = codeLogs(logs, failures, () => 0).filter(({ state }) => !state.isFailing);
        return {
          suite: suiteFor(logs),
          missing: READY - working.flatMap((session) => readyPreparations(logs, session)).length,
        };
      });
      if (suite === 0 || missing <= 0) return false;
      total = Math.max(total, done + missing);
      await prepareOne(device, suite, failures, (part) => progress?.((done + part) / total));
      return true;
    });
    if (!isNeeded) return;
  }
}

/** Call it under the blobs' lock. The logs take turns, so that one which spoils its codes is not the next to be asked. */
export async function prepareOne(
  device: DeviceFile,
  suite: number,
  failures: Failures,
  progress?: Progress,
): Promise<void> {
  const logs = await device.run((current) => settleAll(current).then(() => current));
  for (const session of codeLogs(logs, failures, ({ state }) => state.prepared)) {
    const id = device.ports.random(ID_SIZE);
    const answer = await attempt(session, () => exchange(session, id, suite, progress));
    await device.run(async (current) => {
      const now = current.at(session.state.log);
      if (answer) return keep(current, now, { id, suite, prepared: answer.value });
      now.failure = session.failure;
      noteLapse(current, now);
    });
    noteFailures(logs, failures);
    if (answer) return;
  }
  throw logs.shortage();
}

/** Spends the log's oldest preparation, and gives it unless its blob is lost. The caller must save before anything of it is sent. */
export async function takePreparation(
  logs: Logs,
  session: Session,
  suite: number,
): Promise<{ id: Bytes; prepared: Bytes } | undefined> {
  const { blobs } = logs.ports;
  for (const preparation of readyPreparations(logs, session, suite)) {
    session.state.preparations = session.state.preparations.filter((other) => other !== preparation);
    const [id, sealed] = [fromBase64Url(preparation.id), await blobs.read(blobName(preparation))];
    await blobs.remove(blobName(preparation));
    const prepared = sealed && (await unsealBytes(fromBase64Url(preparation.key), sealed, [id]).catch(() => undefined));
    if (prepared) return { id, prepared };
  }
  return undefined;
}

function exchange(session: Session, id: Bytes, suite: number, progress?: Progress): Promise<Bytes> {
  async function send(step: number, message: Bytes): Promise<Bytes> {
    const body = Writer.versioned().raw(id).u8(suite).u8(step).raw(message).bytes();
    const answer = await session.ask({ ...binary("/codes/preparations", body), maxAnswerBytes: MAX_MESSAGE_BYTES });
    return Reader.message(answer, (reader) => reader.rest());
  }
  const context = frame([...session.ids, id, Uint8Array.of(suite)]);
  return prepare({ suite, context, exchange: send, progress }, session.ports.random);
}

/** Under a key of its own, so that it is worthless once the state has forgotten that, whatever the disk keeps. */
async function keep(
  logs: Logs,
  { state }: Session,
  { id, suite, prepared }: { id: Bytes; suite: number; prepared: Bytes },
): Promise<void> {
  const { blobs, random } = logs.ports;
  const key = random(SECRET_SIZE);
  state.prepared = 1 + Math.max(...logs.state.members.map((member) => member.prepared));
  const preparation = { id: toBase64Url(id), key: toBase64Url(key), suite, serial: state.prepared, madeAt: logs.now };
  await blobs.write(blobName(preparation), await seal(key, prepared, [id], random));
  state.preparations.push(preparation);
}

function blobName({ id }: Preparation): string {
  return hex.encode(fromBase64Url(id));
}
