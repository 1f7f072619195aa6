import { type Bytes, fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import { Reader } from "../encoding/reader";
import { MAX_TIME } from "../log/account";
import { ID_SIZE, type RecordContent, readRecord } from "../log/record";
import { fieldsOf, get } from "../log/transport";
import { openRecord as openPasskeyRecord } from "../passkeys/archive";
import { openRecord as openPasswordRecord } from "../passwords/login";
import { rpIdHash } from "./authenticator-data";
import { siteOf } from "./journal";
import { keysOf } from "./keyring";
import type { EventKind, History, HistoryEvent } from "./reports";
import type { Session } from "./session";
import { type DeviceState, pointFor } from "./state";
import { extendTrail, type SeenRecord } from "./trail";

const PAGE = 500;
const WARRANT_ID_SIZE = 32;

/** By the numbers of docs/protocol/log.md. */
const KINDS: readonly EventKind[] = [
  "unknown",
  "enrolled",
  "password",
  "passkey",
  "export",
  "change",
  "joined",
  "revocation",
  "batch",
  "objection",
  "policy",
  "hardware-key-added",
  "hardware-key-removed",
  "deletion",
  "restore",
  "confirmed",
  "opted-in",
  "opted-out",
  "auditor-asked",
  "auditor-opened",
];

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
  code: "Used a one-time code",
  handover: "Announced a move",
  parcel: "Handed over its shares",
  "opted-out": "Ended the auditors' access",
} as const;

type Label = Pick<HistoryEvent, "site" | "username">;

/** Verifies the records up to the latest head. Call it after a refresh, so that the keys of their epochs are there. */
export async function audit(session: Session): Promise<void> {
  const { state } = session;
  const fetchFrom = async (index: number) =>
    fieldsOf(await session.ask(get(`/records?from=${index}&limit=${PAGE}`)))
      .objects("records", 0, PAGE)
      .map(readRecord);
  state.trail = await extendTrail(state.trail, fetchFrom, (content) => decrypt(state, content), session.now, {
    heads: state.journal.seen,
    isSigned: (head) => session.isSignedByLog(head),
  });
  state.journal.seen = [];
}

export function historyOf(state: DeviceState, problem: History["problem"]): History {
  const { records, lost, expired, verified } = state.trail;
  const labels = labelsOf(state);
  const events = [
    ...lost.map((record) => eventOf(state, labels, record, true)),
    ...records.map((record) => eventOf(state, labels, record, false)),
  ]
    .sort((earlier, later) => earlier.time - later.time)
    .map((event, index) => ({ index, ...event }));
  const { size = 0, root = "", time = 0 } = verified?.head ?? {};
  return { events, expired, logs: [{ url: state.log.url, head: { size, root, time }, problem }], problem };
}

export function doneBy({ trail }: DeviceState, { own, device }: SeenRecord): HistoryEvent["doneBy"] {
  if (own) return "this-device";
  if (device === null) return "no-device";
  return trail.ownIds.includes(device) ? "copy" : "other-device";
}

/** Records that the log has lost count too. */
export function allRecords({ trail }: DeviceState): SeenRecord[] {
  return [...trail.lost, ...trail.records];
}

export function kindOf({ kind }: SeenRecord): EventKind {
  return KINDS[kind] ?? "unknown";
}

export function isCopied(state: DeviceState, device: string): boolean {
  return allRecords(state).some((record) => record.device === device && doneBy(state, record) === "copy");
}

function decrypt({ keyring }: DeviceState, { kind, epoch, detail }: RecordContent): Bytes {
  switch (KINDS[kind]) {
    case "password":
      return openPasswordRecord(keysOf(keyring, epoch).passwordArchive, detail).encode();
    case "passkey":
      return openPasskeyRecord(keysOf(keyring, epoch).passkeyArchive, detail);
    case "change":
      return Reader.whole(detail, (reader) => reader.raw(4));
    case "revocation":
      if (detail.length % ID_SIZE !== 0) throw new Malformed("A revocation's record lists half a device");
      return detail;
    case "auditor-asked":
    case "auditor-opened":
      readWarrant(detail);
      return detail;
    default:
      return detail;
  }
}

/** By what a login's record decrypts to. Removed entries count: a thief can still use their ids. */
function labelsOf(state: DeviceState): Map<string, Label> {
  return new Map(
    Object.values(state.journal.entries).map((entry) => {
      const isPassword = entry.kind === "password";
      const subject = isPassword ? pointFor(state, entry.id).encode() : rpIdHash(entry.rpId);
      return [toBase64Url(subject), { site: siteOf(entry), username: isPassword ? entry.username : null }];
    }),
  );
}

function eventOf(state: DeviceState, labels: Map<string, Label>, record: SeenRecord, isLost: boolean) {
  const { time, address, device } = record;
  const kind = kindOf(record);
  const label = ((kind === "password" || kind === "passkey") && labels.get(record.detail)) || {
    site: null,
    username: null,
  };
  // A lost change's position now belongs to another.
  const deed =
    isLost && kind === "change" ? "Changed the vault" : summaryOf(state, kind, label, fromBase64Url(record.detail));
  return {
    time,
    kind,
    summary: isLost ? `${deed} (the log has since lost this record)` : deed,
    ...label,
    device:
      device === null ? null : { id: device, name: nameOf(state, device), revoked: state.revoked.includes(device) },
    address,
    doneBy: doneBy(state, record),
    records: [{ log: state.log.url, time, address }],
  };
}

function summaryOf(state: DeviceState, kind: EventKind, { site }: Label, detail: Bytes): string {
  switch (kind) {
    case "password":
    case "passkey":
      return `Used the ${kind} for ${site ?? "a site that is not in this vault"}`;
    case "change":
      return state.journal.summaries[Reader.whole(detail, (reader) => reader.u32())] ?? "Changed the vault";
    case "revocation": {
      const ids = Array.from({ length: detail.length / ID_SIZE }, (_, i) =>
        toBase64Url(detail.subarray(i * ID_SIZE, (i + 1) * ID_SIZE)),
      );
      return ids.length === 0
        ? "Renewed the vault's keys"
        : `Revoked ${ids.map((id) => nameOf(state, id) ?? id).join(", ")}`;
    }
    case "auditor-asked":
    case "auditor-opened": {
      const { auditor, range, approvedBy } = readWarrant(detail);
      return kind === "auditor-asked"
        ? `The auditor ${auditor} asked to see which passwords you used ${range}`
        : `The auditor ${auditor} saw which passwords you used ${range}, approved by ${approvedBy}`;
    }
    case "objection":
      return detail.length === 0 ? "Stopped the account's deletion" : "Objected to prepared passkey logins";
    default:
      return SENTENCES[kind];
  }
}

function readWarrant(detail: Bytes): { auditor: string; range: string; approvedBy: string } {
  return Reader.whole(detail, (reader) => {
    reader.raw(WARRANT_ID_SIZE);
    const [from, to] = [reader.u64(), reader.u64()].map((seconds) =>
      new Date(Math.min(seconds, MAX_TIME) * 1000).toISOString().slice(0, 19).replace("T", " "),
    );
    return { range: `from ${from} to ${to} UTC`, auditor: reader.text(), approvedBy: reader.text() };
  });
}

export function nameOf({ journal }: DeviceState, device: string): string | null {
  return journal.devices[device]?.name ?? null;
}
