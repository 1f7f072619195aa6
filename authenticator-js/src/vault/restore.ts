import { Malformed } from "../encoding/bytes";
import type { AccountView } from "../log/account";
import { chunksOf } from "./chunks";
import { emptyJournal, entryOf, type Journal } from "./journal";
import { epochOf, extendsKeyring, type Keyring } from "./keyring";
import type { Session } from "./session";
import { adoptKeyring, commit, keyringIn } from "./sync";
import { forgivenTrail } from "./trail";

const CHUNK_BYTES = 128 << 10;

/** What a device had before it gave in to a log that went back in time. Stored until all of it is in the log again. */
export interface Unsaved {
  readonly journal: Journal;
  /** Whether the log had lost a revocation, so that a revoked device's keys fit again. */
  mustRevoke: boolean;
}

/** The keys of the epoch that the log is in. They may have branched from this device's. */
export async function keyringAt(session: Session, view: AccountView): Promise<Keyring> {
  const own = session.state.keyring;
  if (view.envelope) return keyringIn(session, view);
  if (view.epoch > epochOf(own)) throw new Malformed("This device was given no keys for the present epoch");
  return { ...own, secrets: own.secrets.slice(0, view.epoch + 1) };
}

/** Forgets what the log had promised, so that its journal and records are read again from the start. */
export function giveIn(session: Session, keyring: Keyring): void {
  const { state } = session;
  if (keyring.secrets[0] !== state.keyring.secrets[0]) throw new Malformed("The log's keys are another vault's");
  const branched = !extendsKeyring(keyring, state.keyring);
  state.unsaved = {
    journal: state.unsaved ? merged(state.unsaved.journal, state.journal) : state.journal,
    mustRevoke: branched || state.unsaved?.mustRevoke === true,
  };
  // The user may have thrown away the recovery key that the log went back to. If it has gone on since, its key is the newer.
  const wentBack = branched && extendsKeyring(state.keyring, keyring);
  adoptKeyring(session, wentBack ? { ...keyring, recovery: state.keyring.recovery } : keyring);
  delete state.rolledBack;
  state.journal = { ...emptyJournal(), pins: state.journal.pins };
  state.trail = forgivenTrail(state.trail);
}

export async function putBack(session: Session, before: Journal): Promise<void> {
  const { journal } = session.state;
  const missing = Object.values(before.entries).filter(({ id }) => !entryOf(journal, id));
  for (const add of chunksOf(missing, CHUNK_BYTES)) {
    await commit(session, { add, remove: add.map(({ id }) => id).filter((id) => before.removed[id]) });
  }
  const remove = Object.keys(before.removed).filter((id) => !journal.removed[id]);
  const devices = Object.entries(before.devices).flatMap(([id, device]) => (journal.devices[id] ? [] : device));
  // Or going back in time would undo the user's last word on auditors.
  const decision = before.consent ? { optIn: before.consent } : { optOut: true };
  if (before.consent?.id !== journal.consent?.id) await commit(session, decision);
  // The pins again, for a backup from before the first change.
  await commit(session, { remove, devices, ...(journal.pins && { pins: journal.pins }) });
}

function merged(older: Journal, newer: Journal): Journal {
  return {
    ...older,
    entries: { ...newer.entries, ...older.entries },
    devices: { ...newer.devices, ...older.devices },
    removed: { ...newer.removed, ...older.removed },
  };
}
