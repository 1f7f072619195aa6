import { toBase64Url } from "../encoding/bytes";
import type { AccountView } from "../log/account";
import { json } from "../log/transport";
import { type Starter, signEpoch } from "./epoch-signature";
import { VaultFailure } from "./failure";
import type { Login } from "./fresh-login";
import { deviceId, type EndorsedKeys } from "./identity";
import { append, lengthOf, sealChange } from "./journal";
import { archiveOf, epochOf, homeOf, keysOf, type Recovery, SECRET_SIZE, sealEnvelope } from "./keyring";
import { judgeRevocations, shortlist } from "./seats/barring";
import { isVouchedFor, vouchedRecovery } from "./seats/vouching";
import type { Session } from "./session";
import { latestHead } from "./trail";

interface NewEpoch {
  readonly login: Login;
  /** Devices and recovery keys that the user revokes now. */
  readonly barring: readonly string[];
  /** Unless the recovery key stays. */
  readonly recovery: Recovery | undefined;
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
  { login, barring, recovery: replacement, offered }: NewEpoch,
): Promise<void> {
  const { state, vault, ports } = session;
  const { barred } = judgeRevocations(vault, barring);
  const recovery = replacement ?? vouchedRecovery(vault, state);
  // Another device may have got in while the user was logging in.
  if (barred.includes(deviceId(recovery)) || barred.includes(session.deviceId)) {
    throw new VaultFailure("unfinished", "The recovery key or this device's key has just been replaced. Catch up.");
  }
  const out = new Set([...barred, ...state.journal.barred, ...state.revoked]);
  // A revoked device could have written the journal that a restore brought back, so only devices from before count.
  const isTrusted = (id: string, keys: EndorsedKeys) =>
    !out.has(id) && (state.unsaved?.devices.includes(id) ?? true) && isVouchedFor(vault, keys, barred);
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
    if (standing === "revoked" || !keys || !(id === session.deviceId || isTrusted(id, keys))) continue;
    const envelope = await sealEnvelope(keyring, keys, homeOf(state)).catch(() => undefined);
    // A device whose key is no point must not be able to stop a revocation.
    if (envelope) keep.push({ device: id, envelope });
  }
  const recoveryEnvelope = await sealEnvelope(keyring, recovery, homeOf(state)).catch((cause: unknown) => {
    throw new VaultFailure("bad-input", "Another device has spoiled the recovery key. Choose a new one.", { cause });
  });
  const { passwordShift, passkeyShift, codeShift } = keysOf(keyring);
  const kept = keep.map(({ device }) => device);
  const revoked = view.devices.map(({ id }) => id).filter((id) => !kept.includes(id));
  const { consent } = state.journal;
  const urgent = [...barring, deviceId(state.keyring.recovery), ...revoked];
  const listed = shortlist(unsaid(barred, state.journal.starter, session.deviceId), urgent);
  // Other devices must not depend on the log to hear who is out, or their next revocation would let them in again.
  const opening = {
    revoked,
    barred: listed,
    ...signEpoch({ ...state, keyring }, listed, ports.random),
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
      recovery: { signingKey: recovery.signingKey, envelope: recoveryEnvelope },
    }),
  );
  state.revoked = [...new Set([...state.revoked, ...revoked])];
  state.served = kept;
  state.keyring = keyring;
  state.recovery = recovery;
  vault.confirmed = [...new Set([...vault.confirmed, ...barring])];
  await append(state, change);
  if (state.unsaved) state.unsaved.mustRevoke = false;
}

/** A thief can make the list too long for one change, so it leaves out what this device's own last epoch has. */
function unsaid(barred: readonly string[], last: Starter | undefined, own: string): string[] {
  const said = new Set(last && deviceId(last) === own ? last.barred : []);
  return barred.filter((id) => !said.has(id));
}
