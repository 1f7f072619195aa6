import type { AccountView } from "../log/account";
import { auditorAlerts } from "./audited-logins";
import { countLeft, usableBatches } from "./batches";
import { auditorsIn } from "./consent";
import { exposureAlerts } from "./exposure";
import { isCopied, nameOf } from "./history";
import type { Alert, Batch, Device, Status } from "./reports";
import type { Session } from "./session";

const RECOVERY_NOTICE_SECONDS = 7 * 86_400;

export function statusOf(session: Session, view: AccountView): Status {
  const { state, deviceId } = session;
  const devices = view.devices.map((device) => ({
    ...device,
    name: nameOf(state, device.id),
    isThisDevice: device.id === deviceId,
  }));
  const batches = view.batches.map(({ id, device, remaining, usableAt }): Batch => {
    const isOwn = state.batches.some((batch) => batch.id === id);
    const madeBy = device !== deviceId ? "other-device" : isOwn ? "this-device" : "copy";
    return { id, device, remaining, usableAt, madeBy };
  });
  return {
    logUrl: state.log.url,
    threshold: 1,
    logs: [
      {
        url: state.log.url,
        seat: 1,
        former: false,
        state: "ok",
        problem: null,
        limits: view.limits,
        deletesAt: view.deletesAt,
      },
    ],
    usable: true,
    move: null,
    codesReady: 0,
    devices,
    batches,
    passkeyLoginsLeft: countLeft(usableBatches(session)),
    hardwareKeys: view.hardwareKeys.map((key) => ({ ...key, log: state.log.url })),
    limits: view.limits,
    deletesAt: view.deletesAt,
    auditors: state.journal.consent ? auditorsIn(state.journal.consent) : null,
    alerts: [
      ...copyAlerts(session, devices),
      ...batchAlerts(session, batches),
      ...exposureAlerts(session),
      ...accountAlerts(session, view),
      ...auditorAlerts(session, view),
    ],
  };
}

function copyAlerts({ state }: Session, devices: readonly Device[]): Alert[] {
  return devices.flatMap(({ id, name, state: standing }): Alert[] => {
    if (standing === "revoked") return [];
    if (isCopied(state, id)) {
      return [{ kind: "copied-device", device: id, message: "Someone is using a copy of this device. Revoke it." }];
    }
    const message = "The log lists a device that has not named itself. Unless you are adding one now, revoke it.";
    return name === null ? [{ kind: "unknown-device", device: id, message }] : [];
  });
}

function batchAlerts({ state, now }: Session, batches: readonly Batch[]): Alert[] {
  return batches
    .filter(({ madeBy, usableAt }) => madeBy === "copy" || (madeBy === "other-device" && usableAt > now))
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

function accountAlerts({ state, now }: Session, { deletesAt }: AccountView): Alert[] {
  const alerts: Alert[] = [];
  if (deletesAt !== null) {
    const when = new Date(deletesAt * 1000).toUTCString();
    alerts.push({
      kind: "deletion",
      message: `The account and all its passwords and passkeys will be deleted on ${when}.`,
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
