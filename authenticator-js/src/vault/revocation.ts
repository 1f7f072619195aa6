import { toBase64Url } from "../encoding/bytes";
import type { AccountView } from "../log/account";
import { json } from "../log/transport";
import type { Login } from "./fresh-login";
import { append, lengthOf, sealChange } from "./journal";
import { archiveOf, epochOf, keysOf, type Recovery, SECRET_SIZE, sealEnvelope } from "./keyring";
import type { Session } from "./session";
import { homeOf } from "./state";
import { latestHead } from "./trail";

interface NewEpoch {
  readonly login: Login;
  keeps(device: string): boolean;
  readonly recovery: Recovery;
  /** The id of a consent to the realm's real auditors, if it has any. */
  readonly offered: string | undefined;
}

/**
 * Starts an epoch whose secret only the devices that `keeps` accepts will learn. The log shifts its shares by amounts that come
 * from that secret, so what the others hold no longer fits them.
 */
export async function startEpoch(
  session: Session,
  view: AccountView,
  { login, keeps, recovery, offered }: NewEpoch,
): Promise<void> {
  const { state, ports } = session;
  const keyring = { secrets: [...state.keyring.secrets, toBase64Url(ports.random(SECRET_SIZE))], recovery };
  const { secret, ...own } = state.device;
  const keep = [];
  for (const { id, state: standing } of view.devices) {
    // It takes both words: the log alone could add a device to its list, and a thief alone to the journal.
    const keys = id === session.deviceId ? own : state.journal.devices[id];
    if (standing === "revoked" || state.revoked.includes(id) || !keys || !keeps(id)) continue;
    const envelope = await sealEnvelope(keyring, keys, homeOf(state)).catch(() => undefined);
    // A device whose key is no point must not be able to stop a revocation.
    if (envelope) keep.push({ device: id, envelope });
  }
  const { passwordShift, passkeyShift } = keysOf(keyring);
  const kept = keep.map(({ device }) => device);
  const revoked = view.devices.map(({ id }) => id).filter((id) => !kept.includes(id));
  const { consent } = state.journal;
  // Other devices must not depend on the log to hear who is out, or their next revocation would let them in again.
  const opening = {
    revoked,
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
      archive: archiveOf(keyring),
      keep,
      recovery: { signingKey: recovery.signingKey, envelope: await sealEnvelope(keyring, recovery, homeOf(state)) },
    }),
  );
  state.revoked = [...new Set([...state.revoked, ...revoked])];
  state.keyring = keyring;
  await append(state.journal, keyring, change);
}
