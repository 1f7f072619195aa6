import { toBase64Url } from "../encoding/bytes";
import type { AccountView } from "../log/account";
import { json } from "../log/transport";
import type { Login } from "./fresh-login";
import { append, lengthOf, sealChange } from "./journal";
import { archiveOf, epochOf, keysOf, type Recovery, SECRET_SIZE, sealEnvelope } from "./keyring";
import { homeOf } from "./membership";
import { MAX_BARRED } from "./seats/sharing";
import type { Session } from "./session";
import { latestHead } from "./trail";

interface NewEpoch {
  readonly login: Login;
  /** Devices and recovery keys that the user revokes now. */
  readonly barring: readonly string[];
  readonly recovery: Recovery;
  /** The id of a consent to the realm's real auditors, if it has any. */
  readonly offered: string | undefined;
}

/**
 * Starts an epoch whose secret no revoked device will learn. The log shifts its shares by amounts that come
 * from that secret, so what the others hold no longer fits them.
 */
export async function startEpoch(
  session: Session,
  view: AccountView,
  { login, barring, recovery, offered }: NewEpoch,
): Promise<void> {
  const { state, vault, ports } = session;
  const lacking = [...barring, ...vault.barred].filter((id) => !state.journal.barred.includes(id));
  const out = new Set([...barring, ...vault.barred, ...state.journal.barred, ...state.revoked]);
  // A revoked device could have written the journal that a restore brought back, so only devices from before count.
  const isTrusted = (id: string) => !out.has(id) && (state.unsaved?.devices.includes(id) ?? true);
  const keyring = {
    ...state.keyring,
    secrets: [...state.keyring.secrets, toBase64Url(ports.random(SECRET_SIZE))],
    recovery,
  };
  const { secret, ...own } = state.device;
  const keep = [];
  for (const { id, state: standing } of view.devices) {
    // It takes both words: the log alone could add a device to its list, and a thief alone to the journal.
    const keys = id === session.deviceId ? own : (state.journal.devices[id] ?? vault.contents.devices[id]);
    if (standing === "revoked" || !keys || !(id === session.deviceId || isTrusted(id))) continue;
    const envelope = await sealEnvelope(keyring, keys, homeOf(state)).catch(() => undefined);
    // A device whose key is no point must not be able to stop a revocation.
    if (envelope) keep.push({ device: id, envelope });
  }
  const { passwordShift, passkeyShift, codeShift } = keysOf(keyring);
  const kept = keep.map(({ device }) => device);
  const revoked = view.devices.map(({ id }) => id).filter((id) => !kept.includes(id));
  const { consent } = state.journal;
  // Other devices must not depend on the log to hear who is out, or their next revocation would let them in again.
  const opening = {
    revoked,
    // A thief and a cheating log can make the list too long for one change.
    barred: [...new Set(lacking)].slice(0, MAX_BARRED),
    // A thief may have written a consent to a key of their own, which would go on opening logins for them.
    ...(consent && consent.id !== offered && { optOut: true }),
    seen: latestHead(state.trail),
    devices: state.journal.devices[session.deviceId] ? [] : [own],
  };
  const change = { epoch: epochOf(keyring), sealed: await sealChange(state.journal, keyring, opening, ports.random) };
  await session.step(
    json("/epochs", {
      login,
      epoch: epochOf(state.keyring),
      sealed: change.sealed,
      position: lengthOf(state.journal),
      passwordShift: passwordShift.encode(),
      passkeyShift,
      codeShift,
      archive: archiveOf(keyring),
      keep,
      recovery: { signingKey: recovery.signingKey, envelope: await sealEnvelope(keyring, recovery, homeOf(state)) },
    }),
  );
  state.revoked = [...new Set([...state.revoked, ...revoked])];
  state.served = kept;
  state.keyring = keyring;
  await append(state.journal, keyring, change);
  if (state.unsaved) state.unsaved.mustRevoke = false;
}
