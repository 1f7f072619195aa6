import { Malformed } from "../encoding/bytes";
import type { AccountView } from "../log/account";
import type { Consent } from "./consent";
import { entryOf } from "./contents";
import { emptyJournal } from "./journal";
import { epochOf, extendsKeyring, type Keyring } from "./keyring";
import { copyContents } from "./seats/replication";
import type { Session } from "./session";
import { adoptKeyring, commit, keyringIn } from "./sync";
import { forgivenTrail } from "./trail";

/** What a device knew before it gave in to a log that went back in time. Stored until the log is up to date again. */
export interface Unsaved {
  readonly devices: readonly string[];
  readonly consent: Consent | undefined;
  /** Whether the log had lost a revocation, so that a revoked device's keys fit again. */
  mustRevoke: boolean;
  /** This device's former id, if a copy shares it. */
  copied?: string;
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
  const { state, vault } = session;
  if (keyring.secrets[0] !== state.keyring.secrets[0] || keyring.sharing !== state.keyring.sharing)
    throw new Malformed("The log's keys are another vault's");
  const branched = !extendsKeyring(keyring, state.keyring);
  state.unsaved ??= { devices: Object.keys(vault.contents.devices), consent: state.journal.consent, mustRevoke: false };
  state.unsaved.mustRevoke ||= branched;
  // The user may have thrown away the recovery key that the log went back to. If it has gone on since, its key is the newer.
  const wentBack = branched && extendsKeyring(state.keyring, keyring);
  adoptKeyring(session, wentBack ? { ...keyring, recovery: state.keyring.recovery } : keyring);
  delete state.rolledBack;
  state.journal = { ...emptyJournal(), pins: state.journal.pins };
  state.trail = forgivenTrail(state.trail);
}

export async function putBack(session: Session, before: Unsaved): Promise<void> {
  const { state, vault } = session;
  const { journal } = state;
  // The log's share of such a code is lost with it, and the vault has no copy.
  const lost = Object.values(vault.contents.entries).filter(({ id, kind }) => kind === "code" && !entryOf(journal, id));
  state.lostCodes = [...new Set([...state.lostCodes, ...lost.map(({ id }) => id)])];
  await copyContents(session);
  // Or going back in time would undo the user's last word on auditors.
  const decision = before.consent ? { optIn: before.consent } : { optOut: true };
  if (before.consent?.id !== journal.consent?.id) await commit(session, decision);
  // For a backup from before the first change.
  if (journal.pins) await commit(session, { pins: journal.pins });
}
