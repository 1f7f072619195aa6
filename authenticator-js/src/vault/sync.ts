import { fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import { G1 } from "../groups/points";
import { type AccountView, readAccount, readChanges } from "../log/account";
import { fieldsOf, get, isRefusal, json, Refusal } from "../log/transport";
import type { Change, Pins, StoredEntry } from "./change";
import { append, digestOf, entryOf, lengthOf, sealChange } from "./journal";
import { epochOf, extendsKeyring, type Keyring, openEnvelope } from "./keyring";
import type { Session } from "./session";
import { homeOf } from "./state";
import { latestHead, rollback } from "./trail";

const ATTEMPTS = 5;

/** Brings the keyring, the journal and the batches up to the log's view of the account. */
export async function refresh(session: Session): Promise<AccountView> {
  const { state } = session;
  const answer = await session.ask(get("/account"));
  // Before the head, which a restore has set back: this is the better explanation.
  if (isSuspended(session, readAccount(fieldsOf(answer)))) throw new Refusal("suspended", "");
  const view = session.viewIn(answer, false);
  if (view.epoch < epochOf(state.keyring)) throw rollback("forgotten a revocation");
  if (view.epoch > epochOf(state.keyring)) {
    const keyring = await keyringIn(session, view);
    if (!extendsKeyring(keyring, state.keyring)) throw rollback("keys that do not continue this device's");
    adoptKeyring(session, keyring);
  }
  await readJournal(session, view.journalLength);
  // Each epoch starts with a change. Without it, a revoked device's later changes would still count.
  if (state.journal.epoch !== view.epoch) throw new Malformed("The journal stops before the last revocation");
  const revoked = view.devices.filter((device) => device.state === "revoked").map(({ id }) => id);
  state.revoked = [...new Set([...state.revoked, ...state.journal.revoked, ...revoked])];
  state.batches = state.batches.flatMap((batch) => {
    const held = view.batches.find(({ id }) => id === batch.id);
    // A copy of this device may have gone further. Its logins show in the history.
    return held ? { ...batch, usableAt: held.usableAt, next: Math.max(batch.next, batch.size - held.remaining) } : [];
  });
  return view;
}

/** Runs `work` again after a refresh, while another device gets in first. Whether it does must not depend on a site. */
export async function untilCurrent<T>(session: Session, work: () => Promise<T>, alsoAfter: string[] = []): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (attempt === ATTEMPTS || !isRefusal(error, "stale", ...alsoAfter)) throw error;
      await refresh(session);
    }
  }
}

export function commit(session: Session, change: Change): Promise<void> {
  return untilCurrent(session, async () => {
    const { journal, keyring, trail } = session.state;
    // At every attempt: a log can hide an entry, give its id out again, and show the entry only now.
    if (change.add?.some((entry) => differs(entry, entryOf(journal, entry.id) ?? entry))) {
      throw new Malformed("The log gave an id that another password has");
    }
    const sealed = await sealChange(journal, keyring, { ...change, seen: latestHead(trail) }, session.ports.random);
    const next = { epoch: epochOf(keyring), sealed };
    await session.step(json("/journal", { ...next, position: lengthOf(journal) }));
    await append(journal, keyring, next);
  });
}

function differs(one: StoredEntry, other: StoredEntry): boolean {
  const [first, second] = [one, other].map((entry) => (entry.kind === "password" ? entry.sealed : entry.share));
  return first !== second;
}

/** Refreshes, and writes what an enrolment that was cut short may have left out. */
export async function settle(session: Session): Promise<AccountView> {
  const view = await refresh(session);
  const { journal, device } = session.state;
  if (journal.pins && journal.devices[session.deviceId]) return view;
  const { secret, ...named } = device;
  const pins = {
    passwordKey: toBase64Url(G1.decode(view.passwordKey).encode()),
    passkeyKey: toBase64Url(view.passkeyKey),
  };
  try {
    await commit(session, { devices: [named], ...(!journal.pins && { pins }) });
  } catch (error) {
    // A thief can fill the journal or keep getting in first, and must not stop a new device from revoking theirs.
    if (!journal.pins || !isRefusal(error, "quota", "rate", "stale")) throw error;
  }
  return view;
}

/** Takes keys that another device has sealed. */
export function adoptKeyring({ state, now }: Session, keyring: Keyring): void {
  if (keyring.recovery.check !== state.keyring.recovery.check) state.recoveryReplacedAt = now;
  state.keyring = keyring;
}

export function pinsOf({ state }: Session): Pins {
  if (!state.journal.pins) throw new Malformed("The journal does not start with the log's keys");
  return state.journal.pins;
}

export async function keyringIn({ state }: Session, { envelope, epoch }: AccountView): Promise<Keyring> {
  const keyring = envelope && (await openEnvelope(envelope, fromBase64Url(state.device.secret), homeOf(state)));
  if (!keyring || epochOf(keyring) !== epoch)
    throw new Malformed("This device was given no keys for the present epoch");
  return keyring;
}

/** Reads the last known change again, because a journal that has forked can be as long as this device's. */
export async function readJournal(session: Session, length: number): Promise<void> {
  const { journal, keyring } = session.state;
  if (length < lengthOf(journal)) throw rollback("lost changes to the vault");
  let position = Math.max(0, lengthOf(journal) - 1);
  while (position < length) {
    const page = readChanges(fieldsOf(await session.ask(get(`/journal?from=${position}`))));
    if (page.length === 0) throw rollback("lost changes to the vault");
    for (const change of page.slice(0, length - position)) {
      if (position++ === lengthOf(journal)) await append(journal, keyring, change);
      else if (digestOf(change) !== journal.last) throw rollback("replaced changes to the vault");
    }
  }
}

export function isSuspended(session: Session, { devices }: AccountView): boolean {
  return devices.some(({ id, state }) => id === session.deviceId && state === "suspended");
}
