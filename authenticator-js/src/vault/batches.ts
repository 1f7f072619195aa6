import { type Bytes, fromBase64Url, toBase64Url } from "../encoding/bytes";
import { at } from "../encoding/lists";
import type { AccountView } from "../log/account";
import { json } from "../log/transport";
import { SPARE_GROUP_SIZE } from "./change";
import { BATCH_SIZE, dealOwnBatch, type Holder, nameOfSet, spareSeed, type Upload } from "./dealing";
import { VaultFailure } from "./failure";
import type { OwnBatch } from "./membership";
import { askAll, noteLapse } from "./seats/asking";
import type { Logs } from "./seats/logs";
import { subsetsOf } from "./seats/shamir";
import type { Session } from "./session";

/** Enough to last through an objection period. */
const REFILL_BELOW = 64;
/** A log that keeps dropping its halves must not have this device fill its quota at the others. */
const MAX_STRANDED = 3;

export function groupOf(batchId: string): string {
  return toBase64Url(fromBase64Url(batchId).subarray(0, SPARE_GROUP_SIZE));
}

export function claimSpares(view: AccountView, device: string, recoveryKey: Bytes): OwnBatch[] {
  const given = view.batches.filter((batch) => batch.spare && batch.device === device);
  return given
    .filter(({ id }) => groupOf(id) === groupOf(at(given, 0).id))
    .map(({ id, size, usableAt }) => ({
      id,
      seed: toBase64Url(spareSeed(recoveryKey, fromBase64Url(id))),
      size,
      next: 0,
      usableAt,
    }));
}

export function holderOf({ sharing, state }: Session): Holder {
  return { seat: sharing.seat, logKey: state.log.logKey };
}

/** Every choice of logs that makes a login, in the order of `sessions`. */
export function setsOf(logs: Logs, sessions: readonly Session[]): Session[][] {
  return subsetsOf(sessions, logs.threshold).filter(
    (set) => new Set(set.map(({ sharing }) => sharing.seat)).size === set.length,
  );
}

/** Deals a batch for each set of healthy logs that has few left. A log that refuses one is left out of the other sets. */
export async function refill(logs: Logs): Promise<void> {
  // Or a log that hangs on a batch would hold up every sync.
  const isUnfit = (session: Session) =>
    session.failure || (!logs.sole && logs.lapseOf(session)?.code === "unreachable");
  for (const set of setsOf(logs, logs.healthy)) {
    const name = nameOfSet(set.map(holderOf));
    const isClogged = set.some(({ state, view }) => {
      const dealt = state.batches.filter(({ dealtTo }) => dealtTo === name).map(({ id }) => id);
      return (
        (view?.batches ?? []).filter(({ id, remaining }) => dealt.includes(id) && remaining > BATCH_SIZE / 2).length >=
        MAX_STRANDED
      );
    });
    if (isClogged || set.some(isUnfit) || countLeft(unspentBatches(logs, set)) >= REFILL_BELOW) continue;
    const { own, uploads } = dealOwnBatch(set.map(holderOf), logs.ports.random);
    await askAll(set, 1, (session) => upload(session, own, at(uploads, set.indexOf(session))));
    for (const session of set) if (session.failure?.code === "unreachable") noteLapse(logs, session);
  }
}

export async function upload(session: Session, own: OwnBatch, half: Upload): Promise<void> {
  // Kept before it is sent, or a lost answer would make it look like a thief's. It waits until the log says how long.
  const kept = { ...own, usableAt: Number.MAX_SAFE_INTEGER };
  session.state.batches.push(kept);
  const view = await session.step(json("/batches", half));
  kept.usableAt = view.batches.find(({ id }) => id === own.id)?.usableAt ?? kept.usableAt;
}

export function usableBatches(logs: Logs, set: readonly Session[]): OwnBatch[] {
  return unspentBatches(logs, set).filter(({ usableAt }) => usableAt <= logs.now);
}

export function countLeft(batches: readonly OwnBatch[]): number {
  return batches.reduce((sum, { next, size }) => sum + size - next, 0);
}

/** Before it is sent, whatever the logs answer: two requests from one presignature would show them whether their sites are the same. */
export function spend(logs: Logs, { id, next }: OwnBatch): void {
  for (const batch of copiesOf(logs, id)) batch.next = Math.max(batch.next, next + 1);
}

export function noPresignatures(logs: Logs, sets: readonly Session[][]): VaultFailure {
  const soonest = Math.min(...sets.flatMap((set) => unspentBatches(logs, set)).map(({ usableAt }) => usableAt));
  const minutes = Math.ceil((soonest - logs.now) / 60);
  const wait = minutes > 90 ? `${Math.round(minutes / 60)} hours` : `${minutes} minute${minutes === 1 ? "" : "s"}`;
  const outlook =
    soonest < Number.MAX_SAFE_INTEGER
      ? `New ones wait for objections, and will be ready in about ${wait}.`
      : "The vault's status shows why it could prepare none.";
  return new VaultFailure("no-presignatures", `This device has no passkey logins left. ${outlook}`);
}

/** Those that every log of the set has, as far as any log has them spent. The results are copies. */
function unspentBatches(logs: Logs, set: readonly Session[]): OwnBatch[] {
  const held = set.map(heldBatches);
  return at(held, 0).flatMap((batch) => {
    const halves = held.flatMap((batches) => batches.find(({ id }) => id === batch.id) ?? []);
    const next = Math.max(...copiesOf(logs, batch.id).map((copy) => copy.next));
    const usableAt = Math.max(...halves.map((half) => half.usableAt));
    return halves.length === set.length && next < batch.size ? { ...batch, next, usableAt } : [];
  });
}

/** A spare counts once the journal names this device as its first taker: a log could give one to two devices. */
function heldBatches({ state, deviceId }: Session): OwnBatch[] {
  const { spare } = state.device;
  return state.batches.filter(({ id }) => groupOf(id) !== spare || state.journal.takers[spare] === deviceId);
}

function copiesOf({ state }: Logs, batchId: string): OwnBatch[] {
  return state.members.flatMap(({ batches }) => batches.filter(({ id }) => id === batchId));
}
