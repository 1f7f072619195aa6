import { type Bytes, fromBase64Url, toBase64Url } from "../encoding/bytes";
import type { Random } from "../groups/random";
import type { AccountView } from "../log/account";
import { ID_SIZE } from "../log/record";
import { json } from "../log/transport";
import { dealBatch } from "../passkeys/presignatures";
import { VaultFailure } from "./failure";
import { SECRET_SIZE } from "./keyring";
import { derive } from "./sealing";
import type { Session } from "./session";
import type { OwnBatch } from "./state";

const BATCH_SIZE = 256;
/** Enough to last through an objection period. */
const REFILL_BELOW = 64;
const SPARES = 6;
const SPARE_SIZE = 128;

export function dealOwnBatch(random: Random): { own: OwnBatch; upload: { id: Bytes; shares: Bytes } } {
  const [id, seed] = [random(ID_SIZE), random(SECRET_SIZE)];
  return {
    own: { id: toBase64Url(id), seed: toBase64Url(seed), size: BATCH_SIZE, next: 0, usableAt: 0 },
    upload: { id, shares: dealBatch(seed, BATCH_SIZE, random) },
  };
}

/**
 * For devices that join later, whose own batches must wait out the objection period. The seeds come from the recovery key,
 * so the device that deals them keeps nothing.
 */
export function dealSpares(recoveryKey: Bytes, random: Random): { id: Bytes; shares: Bytes }[] {
  return Array.from({ length: SPARES }, () => {
    const id = random(ID_SIZE);
    return { id, shares: dealBatch(spareSeed(recoveryKey, id), SPARE_SIZE, random) };
  });
}

export function claimSpares(view: AccountView, device: string, recoveryKey: Bytes): OwnBatch[] {
  return view.batches
    .filter((batch) => batch.spare && batch.device === device)
    .slice(0, 1)
    .map(({ id, size, usableAt }) => ({
      id,
      seed: toBase64Url(spareSeed(recoveryKey, fromBase64Url(id))),
      size,
      next: 0,
      usableAt,
    }));
}

/** The account after a new batch, if one was due. */
export async function refill(session: Session): Promise<AccountView | undefined> {
  const { state, ports } = session;
  if (countLeft(unspentBatches(session)) >= REFILL_BELOW) return undefined;
  const { own, upload } = dealOwnBatch(ports.random);
  // Kept before it is sent, or a lost answer would make it look like a thief's. It waits until the log says how long.
  own.usableAt = Number.MAX_SAFE_INTEGER;
  state.batches.push(own);
  const view = await session.step(json("/batches", upload));
  own.usableAt = view.batches.find(({ id }) => id === own.id)?.usableAt ?? own.usableAt;
  return view;
}

export function usableBatches(session: Session): OwnBatch[] {
  return unspentBatches(session).filter(({ usableAt }) => usableAt <= session.now);
}

/** A spare counts once the journal names this device as its first taker: a log could give one to two devices. */
function unspentBatches({ state, deviceId }: Session): OwnBatch[] {
  const { spare } = state.device;
  const taker = Object.entries(state.journal.devices).find(([, device]) => device.spare === spare)?.[0];
  return state.batches.filter(({ id, next, size }) => next < size && (id !== spare || taker === deviceId));
}

export function countLeft(batches: readonly OwnBatch[]): number {
  return batches.reduce((sum, { next, size }) => sum + size - next, 0);
}

/** Spent here whatever the log answers: two requests from one presignature would show it whether their sites are the same. */
export function takePresignature(session: Session): { batch: Bytes; seed: Bytes; index: number } {
  const [batch] = usableBatches(session);
  if (batch) return { batch: fromBase64Url(batch.id), seed: fromBase64Url(batch.seed), index: batch.next++ };
  const soonest = Math.min(...unspentBatches(session).map(({ usableAt }) => usableAt));
  const minutes = Math.ceil((soonest - session.now) / 60);
  const wait = minutes > 90 ? `${Math.round(minutes / 60)} hours` : `${minutes} minute${minutes === 1 ? "" : "s"}`;
  throw new VaultFailure(
    "no-presignatures",
    `This device has no passkey logins left. New ones wait for objections, and will be ready in about ${wait}.`,
  );
}

function spareSeed(recoveryKey: Bytes, id: Bytes): Bytes {
  return derive(recoveryKey, "spare", [id]);
}
