import type { TrailRecord } from "../../audit/trail-record";
import { toBase64Url } from "../../encoding/bytes";
import type { Head } from "../../log/head";
import { Frontier } from "../../log/merkle";
import { LEEWAY_SECONDS, type Mark, markOf, type TrailMemory } from "../storage/trail-memory";

const KEPT_SECONDS = 30 * 86_400;

/** A trail as the log has served it. `time` is when the reading began, by the log's clock as the wallet follows it. */
export interface Reading {
  readonly head: Head;
  readonly records: readonly TrailRecord[];
  /** How many earlier records were not read. With any, nothing can be checked against the head. */
  readonly skipped: number;
  readonly time: number;
}

/** Where the log has not kept its word. */
export interface Verdict {
  /** The records are not those that the log's present head signs, or their times go back. */
  readonly unsigned: boolean;
  /** Remembered heads that the records no longer lead to. */
  readonly contradicted: readonly Head[];
  /** Records that the log gave this browser a receipt for, and no longer has. */
  readonly missing: readonly Mark[];
  /** How many records it serves without their content, sooner than it may. */
  readonly withheld: number;
}

/** `memory` must be from before the reading, since another tab may sign on meanwhile. */
export function judge(reading: Reading, memory: TrailMemory): Verdict {
  const { head, records } = reading;
  if (reading.skipped > 0) return { unsigned: false, contradicted: [], missing: [], withheld: 0 };
  const roots = rootsAt(records, [head, ...memory.heads]);
  const holds = ({ size, root }: Head) => size === 0 || roots.get(size) === root;
  const contradicted = memory.heads.filter((remembered) => !holds(remembered));
  const present = new Set(records.map(({ content }) => content.kind === "signOn" && markOf(content.site)));
  const removedUntil = removedThrough(records);
  return {
    unsigned: !holds(head) || records.some(({ time }, index) => time < (records[index - 1]?.time ?? 0)),
    contradicted,
    missing: memory.marks.filter(({ id, time, promised }) => promised && time > removedUntil && !present.has(id)),
    withheld: countWithheld(reading, contradicted.length > 0 ? undefined : memory.read),
  };
}

/** Whether a log that was restored from a backup would explain all that is wrong. */
export function isRewrite({ unsigned, contradicted, missing }: Verdict): boolean {
  return !unsigned && contradicted.length + missing.length > 0;
}

export function isSound({ unsigned, contradicted, missing, withheld }: Verdict): boolean {
  return !unsigned && contradicted.length + missing.length + withheld === 0;
}

/** Takes the reading as the truth from now on. What other tabs have added since `before` stays. */
export function settled(memory: TrailMemory, before: TrailMemory, reading: Reading, verdict: Verdict): TrailMemory {
  const judged = new Set(before.heads.map(({ signature }) => signature));
  const lost = new Set(verdict.missing.map(({ id }) => id));
  // The marks of removed records have nothing left to match.
  const useless = verdict.withheld > 0 ? 0 : removedThrough(reading.records) - 2 * LEEWAY_SECONDS;
  return {
    ...memory,
    heads: [reading.head, ...memory.heads.filter(({ signature }) => !judged.has(signature))],
    marks: memory.marks
      .filter(({ time }) => time >= useless)
      .map((mark) => (lost.has(mark.id) ? { id: mark.id, time: mark.time } : mark)),
    read: verdict.withheld > 0 ? undefined : { size: reading.head.size, time: reading.time },
    reviewed: verdict.contradicted.length > 0 ? 0 : memory.reviewed,
  };
}

function rootsAt(records: readonly TrailRecord[], heads: readonly Head[]): Map<number, string> {
  const sizes = new Set(heads.map(({ size }) => size));
  const roots = new Map<number, string>();
  let frontier = new Frontier();
  for (const { leaf } of records) {
    frontier = frontier.append(leaf);
    if (sizes.has(frontier.size)) roots.set(frontier.size, toBase64Url(frontier.root()));
  }
  return roots;
}

/** The latest time that the mark of a removed record can have. */
function removedThrough(records: readonly TrailRecord[]): number {
  const last = records.findLast(({ content }) => content.kind === "removed");
  return last ? last.time + LEEWAY_SECONDS : 0;
}

/** A record that was not there at the last reading is younger than that, whatever time the log gives it. */
function countWithheld({ records, time: now }: Reading, read: TrailMemory["read"]): number {
  return records.filter(({ time, content }, index) => {
    const earliest = read && index >= read.size ? Math.max(time, read.time) : time;
    return content.kind === "removed" && earliest > now - KEPT_SECONDS + LEEWAY_SECONDS;
  }).length;
}
