// The steps that change which devices a vault has. Each takes several logins or requests, and can be run again after a failure.
import type { Bytes } from "../encoding/bytes";
import { at } from "../encoding/lists";
import { readAccount } from "../log/account";
import { fieldsOf, get, isRefusal, json, Refusal } from "../log/transport";
import { refill } from "./batches";
import type { DeviceFile } from "./device-file";
import { requireInput } from "./entries";
import { VaultFailure } from "./failure";
import { deviceId } from "./identity";
import { describeSeat, type Joining, joinAndSettle, joinAt, newDevice } from "./joining";
import { recoveryOf } from "./keyring";
import { offeredConsentId } from "./opt-in";
import type { PinnedLog } from "./pinned-log";
import { isCopied } from "./records";
import { currentRecoveryIds, isRecoveryDisputed, RecoveryKey, recoveryIds } from "./recovery";
import type { Outcome, Revocation } from "./reports";
import { giveIn, keyringAt, putBack } from "./restore";
import { startEpoch } from "./revocation";
import { askAll, settleAll, settleSome } from "./seats/asking";
import { judgeRevocations } from "./seats/barring";
import type { Logs, Place } from "./seats/logs";
import { Tally } from "./seats/tally";
import { vouchedRecovery } from "./seats/vouching";
import { wasRefused } from "./session";
import { isSuspended, settle, untilCurrent } from "./sync";

export async function revoke(device: DeviceFile, id: string, newRecoveryKey: boolean): Promise<Revocation> {
  const before = await device.run(async (logs) => {
    const listed = (await settleSome(logs)).flatMap(({ view }) => view?.devices ?? []);
    const isUnfinished = logs.state.barred.includes(id) && logs.joined.some((session) => logs.isBehind(session));
    const isActive = listed.some((known) => known.id === id && known.state !== "revoked");
    requireInput(isActive || isUnfinished, "There is no such device, or it is already revoked.");
    return logs;
  });
  const [recoveryKey, tally] = [new RecoveryKey(device.ports), new Tally()];
  // The copy has this device's keys, so it would open this device's envelope.
  if (id === deviceId(before.state.device)) await rejoin(device, recoveryKey);
  else {
    for (const place of before.places.filter(({ session }) => session?.deviceId === id && !session.failure)) {
      await tally.take(place.url, () => joinPlace(device, before, place, { own: before.state.device, recoveryKey }));
    }
  }
  const outcome = await renewKeys(device, { barring: [id], newRecoveryKey, recoveryKey }, tally);
  const after = await device.read();
  const open = after.places.filter(({ session }) => !session || after.isBehind(session));
  return { ...outcome, lockedOut: new Set([...open, ...after.rumours].map(({ seat }) => seat)).size < after.threshold };
}

export function replaceRecoveryKey(device: DeviceFile): Promise<Outcome> {
  return renewKeys(device, { barring: [], newRecoveryKey: true, recoveryKey: new RecoveryKey(device.ports) });
}

interface Renewal {
  readonly barring: readonly string[];
  readonly recoveryKey: RecoveryKey;
}

/**
 * Starts an epoch at every log, former ones too. A recovery key that is in dispute is replaced: the old one may have leaked,
 * and only a thief may have the new one.
 */
async function renewKeys(
  device: DeviceFile,
  { barring, newRecoveryKey, recoveryKey }: Renewal & { readonly newRecoveryKey: boolean },
  tally = new Tally(),
): Promise<Outcome> {
  const logs = await device.run((current) => settleSome(current).then(() => current));
  const replacement =
    newRecoveryKey || isRecoveryDisputed(logs.state, barring)
      ? await recoveryKey.create({ isUnasked: !newRecoveryKey })
      : undefined;
  const renewal = { barring: [...barring, ...(replacement ? recoveryIds(logs.state) : [])], recoveryKey };
  for (const place of logs.places) {
    const { session, url } = place;
    await tally.take(url, async () => {
      if (!session || session.failure) throw logs.failureAt(place);
      await renewAt(device, session.state.log, renewal, replacement);
    });
    // A log can keep the claim back until it is asked for the epoch.
    if (!replacement && isRecoveryDisputed((await device.read()).state, barring))
      return renewKeys(device, { barring, newRecoveryKey: true, recoveryKey });
  }
  // A thief can name a present log's address, which must not make a step that was done there look missed.
  for (const { url } of logs.rumours.filter((rumour) => !logs.places.some((place) => place.url === rumour.url))) {
    tally.miss(
      url,
      new VaultFailure("unfinished", "The vault may have moved there, and this device has not followed."),
    );
  }
  return tally.conclude();
}

/** It also shuts out whatever was revoked at other logs. */
export async function renewAt(
  device: DeviceFile,
  log: PinnedLog,
  { barring, recoveryKey }: Renewal,
  replacement?: Bytes,
): Promise<void> {
  const { state, vault: stored, deviceId: own } = (await device.read()).at(log);
  const vault = { ...stored, ...judgeRevocations(stored, barring) };
  if (vault.barred.includes(own)) {
    throw new VaultFailure("unfinished", "This device has not joined it under its new key yet.");
  }
  let key = replacement;
  if (!key && vault.barred.includes(deviceId(vouchedRecovery(vault, state)))) {
    key = await (currentRecoveryIds(vault).length > 0
      ? recoveryKey.current(vault)
      : recoveryKey.create({ isUnasked: true }));
  }
  const recovery = key && (await recoveryOf(key, log.logKey, state.keyring.sharing));
  const offered = await offeredConsentId(device, log);
  await device.fresh(log, (session, login) =>
    untilCurrent(session, async () => {
      const view = await settle(session);
      await startEpoch(session, view, {
        login,
        barring,
        recovery,
        offered,
      });
    }),
  );
}

/** Joins every log under a new key. */
export async function rejoin(device: DeviceFile, recoveryKey = new RecoveryKey(device.ports)): Promise<Outcome> {
  const logs = await device.run(async (current) => {
    // Only to spare the user a login for a log that is down. A refusal is what a revoked device expects.
    await askAll(current.joined, current.threshold, (session) =>
      session.ask(get("/account")).catch((error: unknown) => {
        if (!(error instanceof Refusal) || error.code === "unavailable") throw error;
      }),
    );
    return current;
  });
  const [own, tally] = [await newDevice(device.ports, logs.state.device.name), new Tally()];
  for (const place of logs.places) {
    await tally.take(place.url, async () => {
      if (place.session?.failure) throw place.session.failure;
      await joinPlace(device, logs, place, { own, recoveryKey });
    });
  }
  return tally.conclude();
}

export async function joinPlace(device: DeviceFile, logs: Logs, place: Place, joining: Joining): Promise<void> {
  if (logs.find(place.logKey)?.state.unfinished) throw logs.failureAt(place);
  const log = place.session?.state.log ?? (await describeSeat(device.ports, at(logs.roster, place.seat - 1)));
  await joinAndSettle(device, log, { ...joining, isOneOfSeveral: !logs.sole });
}

export async function acceptRestore(device: DeviceFile, url: string | undefined): Promise<void> {
  const restored = await device.run(async (logs) => {
    const named = url === undefined ? logs.sole : logs.placeAt(url).session;
    requireInput(url === undefined || named !== undefined, `This device has not joined ${url} yet.`);
    if (named) return [named];
    await settleAll(logs);
    const found = logs.joined.filter(
      ({ failure }) => failure?.code === "rollback" || wasRefused(failure, "suspended", "bad-signature"),
    );
    requireInput(found.length > 0, "No log that answers has gone back in time.");
    return found;
  });
  const recoveryKey = new RecoveryKey(device.ports);
  for (const { state } of restored) await acceptRestoreAt(device, state.log, recoveryKey);
}

async function acceptRestoreAt(device: DeviceFile, log: PinnedLog, recoveryKey: RecoveryKey): Promise<void> {
  const found = await device.at(log, async (session) => {
    try {
      const view = readAccount(fieldsOf(await session.ask(get("/account"))));
      giveIn(session, await keyringAt(session, view));
      const { state, vault, deviceId: own } = session;
      // Confirming this key would let the copy in again.
      if (state.unsaved && (vault.barred.includes(own) || vault.members.some((member) => isCopied(member, own)))) {
        Object.assign(state.unsaved, { mustRevoke: true, copied: own });
        return "copied";
      }
      return isSuspended(session, view) ? "suspended" : "active";
    } catch (error) {
      // It joined after the backup was made.
      if (isRefusal(error, "bad-signature")) return "unknown";
      throw error;
    }
  });
  if (found === "suspended") {
    await device.fresh(log, (session, login) => session.step(json("/devices/confirmation", { login })));
  } else if (found !== "active") {
    const logs = await device.read();
    const isKeySpoilt = logs.sole || (found === "copied" && !logs.hasOldKey(logs.at(log)));
    const own = isKeySpoilt ? await newDevice(device.ports, logs.state.device.name) : logs.state.device;
    await joinAt(device, log, { own, recoveryKey, afterRestore: true });
  }
  const barring = await device.at(log, async (session, logs) => {
    await settle(session);
    const { unsaved } = session.state;
    return unsaved?.mustRevoke || logs.isBehind(session) ? [unsaved?.copied ?? []].flat() : undefined;
  });
  // Before anything is put back: until then, the journal's key is one that a revoked device has.
  if (barring) await renewAt(device, log, { barring, recoveryKey });
  await device.at(log, async (session, logs) => {
    const { state } = session;
    await settle(session);
    if (state.unsaved && !logs.isFormer(session)) await putBack(session, state.unsaved);
    delete state.unsaved;
  });
  await device.run((logs) => settleAll(logs).then(() => refill(logs)));
}
