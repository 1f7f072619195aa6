import { fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import { G1 } from "../groups/points";
import { type AccountView, readAccount, readChanges } from "../log/account";
import { fieldsOf, get, isRefusal, json, Refusal } from "../log/transport";
import type { Change } from "./change";
import { entryOf, isSameEntry } from "./contents";
import { requireInput } from "./entries";
import { VaultFailure } from "./failure";
import { append, digestOf, lengthOf, sealChange } from "./journal";
import { epochOf, extendsKeyring, homeOf, type Keyring, openEnvelope } from "./keyring";
import { isBehind } from "./seats/barring";
import { isSameVault, ownSeat, type Sharing, soleSharing } from "./seats/sharing";
import type { Session } from "./session";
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
  state.served = view.devices.map(({ id }) => id).filter((id) => !revoked.includes(id));
  state.safeguards = [
    ...(view.limits.length > 0 ? (["rate limits"] as const) : []),
    ...(view.hardwareKeys.length > 0 ? (["hardware keys"] as const) : []),
  ];
  state.batches = state.batches.flatMap((batch) => {
    const held = view.batches.find(({ id }) => id === batch.id);
    // A copy of this device may have gone further. Its logins show in the history.
    return held ? { ...batch, usableAt: held.usableAt, next: Math.max(batch.next, batch.size - held.remaining) } : [];
  });
  state.preparations = state.preparations.filter(({ id }) => view.preparations.includes(id));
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
    if (change.add?.some((entry) => !isSameEntry(entry, entryOf(journal, entry.id) ?? entry))) {
      throw new Malformed("The log gave an id that another password has");
    }
    const sealed = await sealChange(journal, keyring, { ...change, seen: latestHead(trail) }, session.ports.random);
    const next = { epoch: epochOf(keyring), sealed };
    await session.step(json("/journal", { ...next, position: lengthOf(journal) }));
    await append(session.state, next);
  });
}

/** Refreshes, and writes what an enrolment that was cut short may have left out. */
export async function settle(session: Session): Promise<AccountView> {
  const view = await refresh(session);
  const { state, vault, deviceId } = session;
  const { journal } = state;
  delete state.unfinished;
  delete state.founding;
  const { secret, ...named } = state.device;
  const start = missingStart(session, view);
  const isNamed = journal.devices[deviceId] && (!named.spare || journal.takers[named.spare]);
  try {
    if (start || !(isNamed || isBehind(vault, state))) await commit(session, { devices: [named], ...start });
  } catch (error) {
    // A thief can fill the journal or keep getting in first, and must not stop a new device from revoking theirs.
    if (missingStart(session, view) || !isRefusal(error, "quota", "rate", "stale")) throw error;
  }
  if (!state.sharing) {
    const isFirst = vault.members.every(({ sharing }) => !sharing);
    state.sharing = foundSharing(session);
    // The user may have taken the address from a thief's word of a move, and a relay there would see all that the log is sent.
    const { url, issuer, clientId } = ownSeat(state.sharing);
    if (!isFirst) state.log = { ...state.log, url, issuer, clientId };
  }
  return view;
}

/** A log that has gone back in time is not used until the user has accepted that. */
export function requireSteady({ state }: Session): void {
  if (state.unsaved) {
    throw new VaultFailure("rollback", "Accepting the log's restore was cut short. Accept it again to finish.");
  }
  if (state.rolledBack) throw new VaultFailure("rollback", state.rolledBack);
}

export function settleSteady(session: Session): Promise<AccountView> {
  requireSteady(session);
  return settle(session);
}

function missingStart({ state }: Session, view: AccountView): Change | undefined {
  const { keyring, journal, sharing } = state;
  if (keyring.sharing ? journal.sharing : journal.pins) return undefined;
  if (!keyring.sharing) {
    const passwordKey = toBase64Url(G1.decode(view.passwordKey).encode());
    return { pins: { passwordKey, passkeyKey: toBase64Url(view.passkeyKey) } };
  }
  if (sharing) return { sharing };
  throw new VaultFailure(
    "unfinished",
    "The vault is not set up at this log yet. Open it on the device that began that.",
  );
}

function foundSharing({ state, vault }: Session): Sharing {
  const { keyring, journal, log } = state;
  const found = keyring.sharing ? journal.sharing : journal.pins && soleSharing(keyring, journal.pins, log);
  if (!found) throw new Malformed("The journal does not start with the vault's keys");
  const isOurs = vault.members.every(({ sharing }) => !sharing || isSameVault(sharing, found));
  requireInput(isOurs, `${log.url} holds another vault of yours, not this one.`);
  return found;
}

/** Takes keys that another device has sealed. */
export function adoptKeyring({ state, now }: Session, keyring: Keyring): void {
  if (keyring.recovery.check !== state.keyring.recovery.check) state.recoveryReplacedAt = now;
  state.keyring = keyring;
}

export async function keyringIn({ state }: Session, { envelope, epoch }: AccountView): Promise<Keyring> {
  const keyring = envelope && (await openEnvelope(envelope, fromBase64Url(state.device.secret), homeOf(state)));
  if (!keyring || epochOf(keyring) !== epoch)
    throw new Malformed("This device was given no keys for the present epoch");
  return keyring;
}

/** Reads the last known change again, because a journal that has forked can be as long as this device's. */
export async function readJournal(session: Session, length: number): Promise<void> {
  const { journal } = session.state;
  if (length < lengthOf(journal)) throw rollback("lost changes to the vault");
  let position = Math.max(0, lengthOf(journal) - 1);
  while (position < length) {
    const page = readChanges(fieldsOf(await session.ask(get(`/journal?from=${position}`))));
    if (page.length === 0) throw rollback("lost changes to the vault");
    for (const change of page.slice(0, length - position)) {
      if (position++ === lengthOf(journal)) await append(session.state, change);
      else if (digestOf(change) !== journal.last) throw rollback("replaced changes to the vault");
    }
  }
}

export function isSuspended(session: Session, { devices }: AccountView): boolean {
  return devices.some(({ id, state }) => id === session.deviceId && state === "suspended");
}
