import { type Bytes, fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import type { Head } from "../log/head";
import { Frontier } from "../log/merkle";
import type { LogRecord, RecordContent } from "../log/record";
import { VaultFailure } from "./failure";

/** No log may remove a record's content sooner. An hour less allows for its clock. */
const MIN_RETENTION_SECONDS = 30 * 86_400 - 3600;
/** By then the log refuses a request as too old, so one that has no record will get none. */
const IN_FLIGHT_SECONDS = 3600;
const MAX_KEPT = 20_000;
/** How far behind the verified head another device's can be, and still be compared. */
const KEPT_ROOTS = 256;

/** A request that this device signed, until its record is seen. */
export interface Mark {
  readonly at: number;
  /** The ciphertext that a login's record must hold. */
  readonly detail?: string;
  /** For a login: the same at every log that was asked for it. */
  readonly login?: string;
  /** Whether the log said that it had recorded it. */
  answered: boolean;
}

export interface SeenRecord extends Pick<RecordContent, "kind" | "device" | "request" | "address"> {
  readonly time: number;
  /** For a login, decrypted: `H(id)` or the RP id's hash. */
  readonly detail: string;
  readonly own: boolean;
  /** That of its mark. */
  readonly login?: string | undefined;
}

/** What this device has verified of the account's records, and what it still expects to find in them. */
export interface Trail {
  readonly peaks: readonly string[];
  /** The roots of the sizes up to the verified one. */
  readonly roots: readonly string[];
  /** What `peaks` were checked against, and when. */
  readonly verified: { readonly head: Head; readonly at: number } | null;
  /** Heads that the log has signed since, in rising size. */
  readonly promised: Head[];
  readonly marks: Record<string, Mark>;
  /** This device's id, and those that it had before. */
  readonly ownIds: string[];
  readonly records: readonly SeenRecord[];
  /** Seen before a rollback, and not since. */
  readonly lost: readonly SeenRecord[];
  readonly expired: number;
}

export function emptyTrail(): Trail {
  return {
    peaks: [],
    roots: [],
    verified: null,
    promised: [],
    marks: {},
    ownIds: [],
    records: [],
    lost: [],
    expired: 0,
  };
}

export function rollback(what: string): VaultFailure {
  return new VaultFailure(
    "rollback",
    `The log has ${what}. Either it was restored from a backup, or it is cheating: ask its operator.`,
  );
}

export function latestHead({ promised, verified }: Trail): Head | undefined {
  return promised.at(-1) ?? verified?.head;
}

/** `grown` if the log has just claimed to have added a record. */
export function notePromise(trail: Trail, head: Head, grown: boolean): void {
  const latest = latestHead(trail);
  if (!latest || head.size > latest.size) trail.promised.push(head);
  else if (grown || head.size < latest.size || head.root !== latest.root)
    throw rollback("lost records that it had signed");
}

/** Starts again from the first record, keeping what the log may no longer have. */
export function forgivenTrail({ marks, ownIds, records, lost }: Trail): Trail {
  const unanswered = Object.entries(marks).map(([request, mark]) => [request, { ...mark, answered: false }]);
  return { ...emptyTrail(), marks: Object.fromEntries(unanswered), ownIds, lost: [...lost, ...records] };
}

/**
 * The trail after all records up to the last promised head. Recomputing the tree from the verified frontier shows that
 * every head is consistent with every other, and that no record was left out of what the user is shown.
 */
export async function extendTrail(
  trail: Trail,
  fetchFrom: (index: number) => Promise<LogRecord[]>,
  decrypt: (content: RecordContent) => Bytes,
  now: number,
  seen: { readonly heads: readonly Head[]; isSigned(head: Head): boolean },
): Promise<Trail> {
  const latest = latestHead(trail);
  const [start, end] = [trail.verified?.head.size ?? 0, latest?.size ?? 0];
  const roots = new Map(trail.roots.map((root, index) => [start - trail.roots.length + 1 + index, root]));
  const wanted = new Set(seen.heads.map(({ size }) => size));
  const marks = new Map(Object.entries(trail.marks));
  const lost = new Map(trail.lost.map((record) => [record.request, record]));
  const records = [...trail.records];
  let frontier = new Frontier(trail.verified?.head.size, trail.peaks.map(fromBase64Url));
  let time = trail.verified?.head.time ?? 0;
  let expired = trail.expired;
  let page: LogRecord[] = [];
  for (const head of trail.promised) {
    while (frontier.size < head.size) {
      if (page.length === 0) page = await fetchFrom(frontier.size);
      const record = page.shift();
      if (!record) throw rollback("lost records that it had signed");
      if (record.time < time) throw new Malformed("A record is older than the one before it");
      time = record.time;
      frontier = frontier.append(record.leaf);
      if (wanted.has(frontier.size) || frontier.size > end - KEPT_ROOTS) {
        roots.set(frontier.size, toBase64Url(frontier.root()));
      }
      if (record.content) {
        const { kind, device, request, address } = record.content;
        const login = marks.get(request)?.login ?? lost.get(request)?.login;
        const own = takeMark(marks, record.content) || lost.get(request)?.own === true;
        lost.delete(request);
        records.push({
          kind,
          device,
          request,
          address,
          time,
          detail: toBase64Url(decrypt(record.content)),
          own,
          login,
        });
      } else {
        // The time alone is the log's word, but the record is also no older than this device's last look.
        const written = Math.max(time, trail.verified?.at ?? 0);
        if (now - written < MIN_RETENTION_SECONDS)
          throw new Malformed("A record's content is withheld before its time");
        expired++;
      }
    }
    if (toBase64Url(frontier.root()) !== head.root) throw rollback("changed records that it had signed");
    if (head.time !== time) throw new Malformed("A head's time is not its last record's");
  }
  // A thief can write any head into the journal, so only the log's signature makes a difference its fault.
  const differing = seen.heads.filter(({ size, root }) => size > end || (roots.get(size) ?? root) !== root);
  if (differing.some(seen.isSigned)) throw rollback("shown another of your devices different records");
  for (const [request, { at, answered }] of marks) {
    if (answered && now - at < MIN_RETENTION_SECONDS) throw new Malformed("A request was answered and not recorded");
    if (now - at > IN_FLIGHT_SECONDS) marks.delete(request);
  }
  return {
    peaks: frontier.peaks.map(toBase64Url),
    roots: [...roots].flatMap(([size, root]) => (size > end - KEPT_ROOTS ? root : [])),
    verified: latest ? { head: latest, at: now } : null,
    promised: [],
    marks: Object.fromEntries(marks),
    ownIds: trail.ownIds,
    records: trimmed(records, now),
    lost: [...lost.values()],
    expired,
  };
}

function takeMark(marks: Map<string, Mark>, { request, detail }: RecordContent): boolean {
  const expected = marks.get(request)?.detail;
  if (expected !== undefined && expected !== toBase64Url(detail)) {
    throw new Malformed("A record is not the one that this device sent");
  }
  return marks.delete(request);
}

/** Never a recent one, or a thief could push their own out with a flood. */
function trimmed(records: SeenRecord[], now: number): SeenRecord[] {
  return records.filter(
    ({ time }, index) => index >= records.length - MAX_KEPT || now - time < 12 * MIN_RETENTION_SECONDS,
  );
}
