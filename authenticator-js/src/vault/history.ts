import { fromBase64Url, toBase64Url } from "../encoding/bytes";
import { Reader } from "../encoding/reader";
import { ID_SIZE } from "../log/record";
import { rpIdHash } from "./authenticator-data";
import { siteOf } from "./contents";
import { type Membership, nameOf, pointFor, type VaultState } from "./membership";
import { doneBy, kindOf, readHandoverUrl, readWarrant, revokedIn } from "./records";
import type { EventKind, History, HistoryEvent, LogHistory, Problem } from "./reports";
import type { Logs } from "./seats/logs";
import type { SeenRecord } from "./trail";

/** How far apart two logs' records of one login can be, and of one step that took a fresh login at each. */
const SAME_LOGIN_SECONDS = 120;
const SAME_STEP_SECONDS = 600;
const LOGINS: readonly EventKind[] = ["password", "passkey", "code"];

const SENTENCES = {
  unknown: "Did something that this version does not know",
  enrolled: "Made the vault",
  export: "Exported all passwords",
  joined: "Joined the vault",
  batch: "Prepared more passkey logins",
  policy: "Changed the rate limits",
  "hardware-key-added": "Added a hardware key",
  "hardware-key-removed": "Removed a hardware key",
  deletion: "Asked to delete the account",
  restore: "The log was restored from a backup",
  confirmed: "Confirmed itself after a restore",
  "opted-in": "Gave auditors access to the use of passwords",
  parcel: "Had the vault's shares sealed for the new log",
  "opted-out": "Ended the auditors' access",
} as const;

type Label = Pick<HistoryEvent, "site" | "username">;

type Event = Omit<HistoryEvent, "index"> & Pick<SeenRecord, "login">;

/** Call it once the logs have been asked for their records. */
export function historyOf(logs: Logs): History {
  const { state, threshold } = logs;
  const labels = labelsOf(state);
  const all = state.members.flatMap((member) => [
    ...member.trail.lost.map((record) => eventOf(state, member, labels, record, true)),
    ...member.trail.records.map((record) => eventOf(state, member, labels, record, false)),
  ]);
  all.sort((earlier, later) => earlier.time - later.time);
  const places = logs.places.map((place) => {
    const { size = 0, root = "", time = 0 } = place.session?.state.trail.verified?.head ?? {};
    const failure = place.session ? place.session.failure : logs.failureAt(place);
    const problem: LogHistory["problem"] = failure ? { code: failure.code, message: failure.message } : null;
    return { seat: place.seat, log: { url: place.url, head: { size, root, time }, problem } };
  });
  for (const { seat, url } of logs.rumours) {
    const problem = {
      code: "unfinished",
      message: "The vault may have moved there, and this device has not followed.",
    } as const;
    places.push({ seat, log: { url, head: { size: 0, root: "", time: 0 }, problem } });
  }
  const silent = new Set(places.filter(({ log }) => log.problem).map(({ seat }) => seat));
  return {
    events: merged(all, threshold).map(({ login, ...event }, index) => ({ index, ...event })),
    expired: state.members.reduce((sum, { trail }) => sum + trail.expired, 0),
    logs: places.map(({ log }) => log),
    problem: silent.size >= threshold ? incomplete(logs) : null,
  };
}

function incomplete(logs: Logs): Problem {
  const lead = "The history may be incomplete.";
  if (logs.rumours.length > 0 && logs.places.every((place) => !logs.failureAt(place))) {
    return {
      code: "unfinished",
      message: `${lead} The vault may have moved to a log that this device has not joined.`,
    };
  }
  const { code, message } = logs.shortage(lead);
  return { code, message };
}

/**
 * Joins records that say the same, one from each log. This device knows which of its own belong to one login. Of another's, twice the
 * threshold could be two logins, so those stay two events.
 */
function merged(events: readonly Event[], threshold: number): Event[] {
  // Whole logins come first, or three at different pairs of logs would pass for two at all three.
  return joined(joined(events, threshold, threshold), threshold, 2 * threshold - 1);
}

function joined(events: readonly Event[], threshold: number, mostForLogin: number): Event[] {
  const result: (Event & { records: HistoryEvent["records"] })[] = [];
  const open = new Map<string, typeof result>();
  for (const event of events) {
    const isLogin = LOGINS.includes(event.kind);
    const key = JSON.stringify([
      event.kind,
      event.summary,
      event.username,
      event.device?.id,
      event.doneBy,
      event.login,
    ]);
    const most = isLogin && !event.login ? mostForLogin : Infinity;
    const alike = (open.get(key) ?? []).filter(
      ({ time, records }) =>
        event.time - time <= (isLogin ? SAME_LOGIN_SECONDS : SAME_STEP_SECONDS) && records.length < most,
    );
    const lacking = alike.filter(
      ({ records }) =>
        records.length + event.records.length <= most &&
        records.every(({ log }) => event.records.every((other) => other.log !== log)),
    );
    const same = lacking.find(({ records }) => records.length < threshold) ?? lacking[0];
    if (same) {
      same.records = [...same.records, ...event.records];
    } else {
      const first = { ...event };
      result.push(first);
      open.set(key, [...alike, first]);
    }
  }
  return result;
}

/** By what a login's record decrypts to. Removed entries count, since a thief can still use their ids, and so do rivals. */
function labelsOf(state: VaultState): Map<string, Label> {
  const labels = new Map<string, Label>();
  for (const entry of [...Object.values(state.contents.entries), ...Object.values(state.rivals).flat()]) {
    const isPasskey = entry.kind === "passkey";
    const subject = toBase64Url(isPasskey ? rpIdHash(entry.rpId) : pointFor(state, entry.id).encode());
    const [own, other] = [{ site: siteOf(entry), username: isPasskey ? null : entry.username }, labels.get(subject)];
    const either = (field: keyof Label) =>
      other && other[field] !== own[field] ? `${other[field]} or ${own[field]}` : own[field];
    labels.set(subject, { site: either("site"), username: either("username") });
  }
  return labels;
}

function eventOf(
  state: VaultState,
  member: Membership,
  labels: Map<string, Label>,
  record: SeenRecord,
  isLost: boolean,
): Event {
  const { time, address, device } = record;
  const kind = kindOf(record);
  const label = (LOGINS.includes(kind) && labels.get(record.detail)) || { site: null, username: null };
  // A lost change's position now belongs to another.
  const deed = isLost && kind === "change" ? "Changed the vault" : summaryOf(state, member, record, label);
  const isRevoked = (id: string) => member.revoked.includes(id) || state.barred.includes(id);
  return {
    time,
    kind,
    summary: isLost ? `${deed} (the log has since lost this record)` : deed,
    ...label,
    device: device === null ? null : { id: device, name: nameOf(state, device), revoked: isRevoked(device) },
    address,
    doneBy: doneBy(member, record),
    login: record.login,
    records: [{ log: member.log.url, time, address }],
  };
}

function summaryOf(state: VaultState, { journal }: Membership, record: SeenRecord, { site }: Label): string {
  const [kind, detail] = [kindOf(record), fromBase64Url(record.detail)];
  switch (kind) {
    case "password":
    case "passkey":
    case "code":
      return `Used ${kind === "code" ? "a one-time code" : `the ${kind}`} for ${site ?? "a site that is not in this vault"}`;
    case "change":
      return journal.summaries[Reader.whole(detail, (reader) => reader.u32())] ?? "Changed the vault";
    case "revocation": {
      const names = revokedIn(record).map((id) => nameOf(state, id) ?? id);
      return names.length === 0 ? "Renewed the vault's keys" : `Revoked ${names.join(", ")}`;
    }
    case "auditor-asked":
    case "auditor-opened": {
      const { auditor, range, approvedBy } = readWarrant(detail);
      return kind === "auditor-asked"
        ? `The auditor ${auditor} asked to see which passwords you used ${range}`
        : `The auditor ${auditor} saw which passwords you used ${range}, approved by ${approvedBy}`;
    }
    case "handover":
      return `Announced a move to ${readHandoverUrl(detail)}`;
    case "objection":
      if (detail.length === 0) return "Stopped the account's deletion";
      return detail.length === ID_SIZE ? "Objected to prepared passkey logins" : "Stopped a move to another log";
    default:
      return SENTENCES[kind];
  }
}
