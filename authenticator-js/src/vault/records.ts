// One log's records: fetching, opening and classifying them.
import { type Bytes, fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import { Reader } from "../encoding/reader";
import { G1 } from "../groups/points";
import { MAX_TIME } from "../log/account";
import { ID_SIZE, type RecordContent, readRecord } from "../log/record";
import { fieldsOf, get } from "../log/transport";
import { openRecord as openPasskeyRecord } from "../passkeys/archive";
import { openRecord as openPasswordRecord } from "../passwords/login";
import { keysOf } from "./keyring";
import type { Membership } from "./membership";
import type { EventKind, HistoryEvent } from "./reports";
import type { Session } from "./session";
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
  "code",
  "handover",
  "parcel",
];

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

export function doneBy({ trail }: Membership, { own, device }: SeenRecord): HistoryEvent["doneBy"] {
  if (own) return "this-device";
  if (device === null) return "no-device";
  return trail.ownIds.includes(device) ? "copy" : "other-device";
}

/** Records that the log has lost count too. */
export function allRecords({ trail }: Membership): SeenRecord[] {
  return [...trail.lost, ...trail.records];
}

export function kindOf({ kind }: SeenRecord): EventKind {
  return KINDS[kind] ?? "unknown";
}

export function isCopied(state: Membership, device: string): boolean {
  return allRecords(state).some((record) => record.device === device && doneBy(state, record) === "copy");
}

function decrypt({ keyring }: Membership, { kind, epoch, detail }: RecordContent): Bytes {
  switch (KINDS[kind]) {
    case "password":
    case "code":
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
    case "handover":
      readHandoverUrl(detail);
      return detail;
    default:
      return detail;
  }
}

export function readWarrant(detail: Bytes): { auditor: string; range: string; approvedBy: string } {
  return Reader.whole(detail, (reader) => {
    reader.raw(WARRANT_ID_SIZE);
    const [from, to] = [reader.u64(), reader.u64()].map((seconds) =>
      new Date(Math.min(seconds, MAX_TIME) * 1000).toISOString().slice(0, 19).replace("T", " "),
    );
    return { range: `from ${from} to ${to} UTC`, auditor: reader.text(), approvedBy: reader.text() };
  });
}

export function readHandoverUrl(detail: Bytes): string {
  return Reader.whole(detail, (reader) => {
    reader.raw(G1.SIZE);
    return reader.text();
  });
}

/** Empty unless it is a revocation's. */
export function revokedIn(record: SeenRecord): string[] {
  const detail = fromBase64Url(kindOf(record) === "revocation" ? record.detail : "");
  return Array.from({ length: detail.length / ID_SIZE }, (_, i) =>
    toBase64Url(detail.subarray(i * ID_SIZE, (i + 1) * ID_SIZE)),
  );
}
