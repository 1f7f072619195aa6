import { at } from "../encoding/lists";
import { liveEntries } from "./contents";
import type { Membership } from "./membership";
import { nameOf } from "./membership";
import { allRecords, doneBy, kindOf, revokedIn } from "./records";
import type { Alert } from "./reports";
import type { Session } from "./session";
import type { SeenRecord } from "./trail";

/** A device that was only retired has done the same as a thief, so its warning does not last. */
const REVOKED_NOTICE_SECONDS = 30 * 86_400;

/**
 * Whoever deals a batch and then uses it can learn the log's share, and so every passkey that they have copied.
 * The warning stands until those passkeys are replaced.
 */
export function exposureAlerts({ state, vault, now }: Session): Alert[] {
  const records = allRecords(state).sort((earlier, later) => earlier.time - later.time);
  const passkeys = liveEntries(vault.contents, "passkey");
  const alerts = new Map<string, Alert>();
  for (const [index, batch] of records.entries()) {
    const { device } = batch;
    if (kindOf(batch) !== "batch" || device === null) continue;
    const byCopy = doneBy(state, batch) === "copy";
    const isRevoked = state.revoked.includes(device);
    if (batch.own || !(byCopy || isRevoked)) continue;
    const later = records.slice(index + 1);
    const lastUse = later.filter((record) => record.device === device).at(-1);
    const revokedAt = later.find(
      (record) => kindOf(record) === "revocation" && record.time >= (lastUse?.time ?? 0),
    )?.time;
    const copiedUntil = (isRevoked && revokedAt) || now;
    const isUsed = wasUsed(state, batch, later);
    if (
      !(isUsed || becameUsable(state, batch, later, now)) ||
      !passkeys.some(({ createdAt }) => createdAt <= copiedUntil)
    )
      continue;
    if (!byCopy && now - copiedUntil > REVOKED_NOTICE_SECONDS) continue;
    const day = at(new Date(batch.time * 1000).toISOString().split("T"), 0);
    const unopposed = "and nobody objected in time";
    const message = byCopy
      ? `A copy of this device prepared passkey logins on ${day}, ${isUsed ? "and has used passkeys since" : unopposed}. Once it is revoked, replace every passkey at its site.`
      : `${nameOf(vault, device) ?? "A revoked device"} prepared passkey logins on ${day}, ${isUsed ? "and used passkeys afterwards" : unopposed}. If it was out of your hands by then, replace every passkey at its site.`;
    alerts.set(device, { kind: "exposed-passkeys", message });
  }
  return [...alerts.values()];
}

/** A record does not say which batch a login spent, so any before an objection counts. */
function wasUsed(state: Membership, batch: SeenRecord, later: readonly SeenRecord[]): boolean {
  const objection = later.findIndex((record) => kindOf(record) === "objection" && record.detail === batch.detail);
  return later
    .slice(0, objection < 0 ? undefined : objection)
    .some(
      (record) =>
        kindOf(record) === "passkey" &&
        record.device === batch.device &&
        doneBy(state, record) === doneBy(state, batch),
    );
}

/** Opening a joint presignature gives the log's share away and leaves no record. A record does not say whether a batch is joint. */
function becameUsable({ log }: Membership, batch: SeenRecord, later: readonly SeenRecord[], now: number): boolean {
  const dropped = later.find((record) =>
    kindOf(record) === "objection"
      ? record.detail === batch.detail
      : revokedIn(record).some((id) => id === batch.device),
  );
  return (dropped?.time ?? now) >= batch.time + log.objectionSeconds;
}
