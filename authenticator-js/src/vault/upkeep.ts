import { readAccount } from "../log/account";
import { fieldsOf, get, isRefusal, json } from "../log/transport";
import { refill } from "./batches";
import type { DeviceFile } from "./device-file";
import { enter, newDevice, newRecoveryKey } from "./enrolment";
import { requireInput } from "./entries";
import { isCopied } from "./history";
import { deviceId } from "./identity";
import { extendsKeyring, recoveryOf } from "./keyring";
import { offeredConsentId } from "./opt-in";
import { giveIn, keyringAt, putBack } from "./restore";
import { startEpoch } from "./revocation";
import { explained } from "./session";
import { isSuspended, settle, untilCurrent } from "./sync";
import { latestHead, notePromise, rollback } from "./trail";

// The steps that change which devices a vault has. Each takes several logins or requests, and can be run again after a failure.

export async function revoke(device: DeviceFile, id: string, replaceRecoveryKey: boolean): Promise<void> {
  const isOwn = await device.run(async (session) => {
    const { devices } = await settle(session);
    requireInput(
      devices.some((known) => known.id === id && known.state !== "revoked"),
      "There is no such device, or it is already revoked.",
    );
    return id === session.deviceId;
  });
  // The copy has this device's keys, so it would open this device's envelope.
  if (isOwn) await rejoin(device, false);
  await renewKeys(device, replaceRecoveryKey, id);
}

export async function renewKeys(device: DeviceFile, replaceRecoveryKey: boolean, revoked?: string): Promise<void> {
  const replacement = replaceRecoveryKey ? await recoveryOf(await newRecoveryKey(device.ports)) : undefined;
  const login = await (await device.logIn()).login();
  const offered = await offeredConsentId(device);
  await device.run((session) =>
    untilCurrent(session, async () => {
      const view = await settle(session);
      const recovery = replacement ?? session.state.keyring.recovery;
      await startEpoch(session, view, { login, keeps: (other) => other !== revoked, recovery, offered });
    }),
  );
}

/** Joins under a new key, keeping what this device has verified. */
export async function rejoin(device: DeviceFile, afterRestore: boolean): Promise<void> {
  const before = await device.file.read();
  const own = await newDevice(device.ports, before.device.name);
  const { state: joined } = await explained(() => enter(device.ports, before.log, own, before.account));
  await device.run(async (session) => {
    const { state } = session;
    if (afterRestore) giveIn(session, joined.keyring);
    else if (extendsKeyring(joined.keyring, state.keyring)) state.keyring = joined.keyring;
    else throw rollback("forgotten a revocation");
    // A sync in the meantime may have seen a later head. The mark still demands the record.
    for (const head of joined.trail.promised) {
      if (head.size > (latestHead(state.trail)?.size ?? 0)) notePromise(state.trail, head, true);
    }
    Object.assign(state.trail.marks, joined.trail.marks);
    state.trail.ownIds.push(deviceId(own));
    state.device = joined.device;
    // A restore leaves no spares, so this one would be a spare that the log has given out before.
    state.batches = afterRestore ? [] : joined.batches;
    if (!afterRestore) await settle(session);
  });
}

export async function acceptRestore(device: DeviceFile): Promise<void> {
  const found = await device.run(async (session) => {
    try {
      const view = readAccount(fieldsOf(await session.ask(get("/account"))));
      giveIn(session, await keyringAt(session, view));
      const { state, deviceId } = session;
      if (state.unsaved && isCopied(state, deviceId)) {
        // Confirming this key would let the copy in again.
        state.revoked.push(deviceId);
        state.unsaved.mustRevoke = true;
        return { known: false, suspended: false };
      }
      return { known: true, suspended: isSuspended(session, view) };
    } catch (error) {
      // It joined after the backup was made.
      if (isRefusal(error, "bad-signature")) return { known: false, suspended: false };
      throw error;
    }
  });
  if (!found.known) await rejoin(device, true);
  if (found.suspended) {
    const login = await (await device.logIn()).login();
    await device.run((session) => session.step(json("/devices/confirmation", { login })));
  }
  // Before anything is put back: until then, the journal's key is one that a revoked device has.
  if ((await device.file.read()).unsaved?.mustRevoke) await revokeAgain(device);
  await device.run(async (session) => {
    const { state } = session;
    await settle(session);
    if (state.unsaved) await putBack(session, state.unsaved.journal);
    delete state.unsaved;
    await refill(session);
  });
}

async function revokeAgain(device: DeviceFile): Promise<void> {
  const login = await (await device.logIn()).login();
  const offered = await offeredConsentId(device);
  await device.run((session) =>
    untilCurrent(session, async () => {
      const { state } = session;
      const view = await settle(session);
      // The revoked device could have written the journal that came back, so only devices from before count.
      const keeps = (id: string) => id === session.deviceId || state.unsaved?.journal.devices[id] !== undefined;
      await startEpoch(session, view, { login, keeps, recovery: state.keyring.recovery, offered });
      if (state.unsaved) state.unsaved.mustRevoke = false;
    }),
  );
}
