import { at } from "../encoding/lists";
import type { AccountView } from "../log/account";
import { auditorAlerts } from "./audited-logins";
import { countLeft, refill, setsOf, usableBatches } from "./batches";
import { readyPreparations, sweep } from "./codes/preparations";
import { auditorsIn } from "./consent";
import { exposureAlerts } from "./exposure";
import { historyOf } from "./history";
import { deviceId } from "./identity";
import { nameOf } from "./membership";
import { audit, isCopied } from "./records";
import type { Alert, Batch, Device, History, Status } from "./reports";
import { liveMove, logAlerts, logStatusOf } from "./seats/alerts";
import { askAll, NO_ANSWER, settleAll } from "./seats/asking";
import type { Logs } from "./seats/logs";
import { copyContents, noteMoves } from "./seats/replication";
import type { Session } from "./session";

const RECOVERY_NOTICE_SECONDS = 7 * 86_400;
/** A device is as alive as the log that says the most for it. */
const LIVELIEST_FIRST = ["active", "suspended", "revoked"];

type Answered = Session & { readonly view: AccountView };

export async function sync(logs: Logs): Promise<Status> {
  const answered = await auditAll(logs, false);
  if (answered.length === 0) throw logs.shortage(NO_ANSWER);
  await refill(logs);
  const refusals = new Map(answered.map((session) => [session, session.failure]));
  await askAll(
    answered.filter((session) => !logs.isBehind(session)),
    logs.threshold,
    async (session) => {
      await noteMoves(logs, session);
      if (!logs.isFormer(session)) await copyContents(session, { unasked: true });
    },
  );
  for (const [session, failure] of refusals) session.failure ??= failure;
  await sweep(logs);
  return statusOf(logs, answered);
}

export async function history(logs: Logs): Promise<History> {
  await auditAll(logs, true);
  return historyOf(logs);
}

async function auditAll(logs: Logs, patient: boolean): Promise<Answered[]> {
  const settled = await settleAll(logs);
  await askAll(settled, logs.threshold, audit, patient);
  for (const { state, failure } of settled) state.isFailing = failure !== undefined;
  const inOrder = logs.places.flatMap(({ session }) => session ?? []);
  return inOrder.filter((session): session is Answered => settled.includes(session) && !session.failure);
}

function statusOf(logs: Logs, answered: readonly Answered[]): Status {
  const { state, threshold } = logs;
  const current = answered.filter((session) => !logs.isFormer(session));
  const first = current.find((session) => !logs.isBehind(session)) ?? at(answered, 0);
  const [devices, batches] = [devicesOf(logs, answered), batchesOf(answered)];
  const deletions = current.flatMap(({ view }) => view.deletesAt ?? []);
  const { consent } = first.state.journal;
  const alerts = [
    ...deviceAlerts(logs, devices),
    ...batchAlerts(logs, batches),
    ...state.members.flatMap((member) => exposureAlerts(logs.sessionOf(member))),
    ...answered.flatMap((session) => accountAlerts(logs, session)),
    ...current.flatMap((session) => auditorAlerts(session, session.view)),
    ...logAlerts(logs),
  ];
  return {
    logUrl: first.state.log.url,
    threshold,
    logs: logs.places.map((place) => logStatusOf(logs, place)),
    usable: setsOf(logs, answered).length > 0,
    move: liveMove(logs),
    devices,
    batches,
    passkeyLoginsLeft: countLeft(setsOf(logs, answered).flatMap((set) => usableBatches(logs, set))),
    codesReady: current.flatMap((session) => readyPreparations(logs, session)).length,
    hardwareKeys: answered.flatMap(({ view, state: { log } }) =>
      view.hardwareKeys.map((key) => ({ ...key, log: log.url })),
    ),
    limits: first.view.limits,
    deletesAt: deletions.length > 0 ? Math.min(...deletions) : null,
    auditors: consent ? auditorsIn(consent) : null,
    alerts: [...new Map(alerts.map((alert) => [JSON.stringify(alert), alert])).values()],
  };
}

function devicesOf(logs: Logs, answered: readonly Answered[]): Device[] {
  const ownIds = [deviceId(logs.state.device), ...logs.joined.map((session) => session.deviceId)];
  const devices = new Map<string, Device>();
  for (const listed of answered.flatMap(({ view }) => view.devices)) {
    const { id, addedAt, state: before } = devices.get(listed.id) ?? listed;
    const state = LIVELIEST_FIRST.indexOf(listed.state) < LIVELIEST_FIRST.indexOf(before) ? listed.state : before;
    devices.set(id, { id, addedAt, state, name: nameOf(logs.state, id), isThisDevice: ownIds.includes(id) });
  }
  return [...devices.values()];
}

/** A joint batch is listed once, by the log whose word on it is the most alarming. */
function batchesOf(answered: readonly Answered[]): Batch[] {
  const batches = new Map<string, Batch>();
  for (const { view, state, deviceId: own } of answered) {
    for (const { id, device, spare, remaining, usableAt } of view.batches) {
      const isOwn = spare || state.batches.some((batch) => batch.id === id);
      const madeBy = device !== own ? "other-device" : isOwn ? "this-device" : "copy";
      const other = batches.get(id);
      const batch: Batch = { id, device, remaining, usableAt, madeBy };
      if (!other || alarmOf(batch) > alarmOf(other)) batches.set(id, batch);
    }
  }
  return [...batches.values()];
}

function alarmOf({ madeBy, usableAt }: Batch): number {
  return { "this-device": -1, "other-device": usableAt, copy: Number.POSITIVE_INFINITY }[madeBy];
}

function deviceAlerts({ state }: Logs, devices: readonly Device[]): Alert[] {
  return devices.flatMap(({ id, name, state: standing }): Alert[] => {
    if (standing === "revoked") return [];
    if (state.members.some((member) => isCopied(member, id))) {
      return [{ kind: "copied-device", device: id, message: "Someone is using a copy of this device. Revoke it." }];
    }
    const message = "The log lists a device that has not named itself. Unless you are adding one now, revoke it.";
    return name === null ? [{ kind: "unknown-device", device: id, message }] : [];
  });
}

function batchAlerts({ state, now }: Logs, batches: readonly Batch[]): Alert[] {
  return batches
    .filter((batch) => alarmOf(batch) > now)
    .map(({ id, device, madeBy }) => ({
      kind: "waiting-batch",
      batch: id,
      device,
      message:
        madeBy === "copy"
          ? "A copy of this device has prepared passkey logins. Object to them now: they can give away your passkeys."
          : `${nameOf(state, device) ?? "An unknown device"} has prepared more passkey logins. Object if you no longer have that device.`,
    }));
}

function accountAlerts(logs: Logs, session: Answered): Alert[] {
  const { state, now, view } = session;
  const alerts: Alert[] = [];
  if (view.deletesAt !== null && !logs.isFormer(session)) {
    const what =
      logs.roster.length > 1
        ? `The account at ${state.log.url}`
        : "The account and all its passwords, passkeys and codes";
    alerts.push({
      kind: "deletion",
      log: state.log.url,
      message: `${what} will be deleted on ${new Date(view.deletesAt * 1000).toUTCString()}.`,
    });
  }
  if (now - (state.recoveryReplacedAt ?? 0) < RECOVERY_NOTICE_SECONDS) {
    alerts.push({
      kind: "recovery-key",
      message: "Another device has replaced the recovery key. If that was not you, revoke it and choose a new key.",
    });
  }
  if (state.journal.unreadable > 0) {
    alerts.push({
      kind: "unreadable-changes",
      message:
        "Some changes to the vault cannot be read: a device or the log has tampered with it. The history shows which.",
    });
  }
  return alerts;
}
