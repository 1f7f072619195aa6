import { sha256 } from "@noble/hashes/sha2.js";
import { type Bytes, toBase64Url } from "../../encoding/bytes";
import type { Head } from "../../log/head";

export const MOST_MARKS = 2000;
export const MOST_HEADS = 100;
/** How far a record's time can be from the one that the wallet put in its deposit, with some slack. */
export const LEEWAY_SECONDS = 600;

/** Tells a record that this browser made from one that a copy of it made. It says nothing of the site. */
export interface Mark {
  readonly id: string;
  readonly time: number;
  /** Set once the log has signed that it holds the record. */
  readonly promised?: boolean;
}

/** What this browser remembers of an account's audit trail. */
export interface TrailMemory {
  /** Of the log that signed the heads and made the promises. */
  readonly logKey: string;
  /** How many seconds the log's clock is ahead of this device's. */
  readonly skew: number;
  /** The oldest first. */
  readonly marks: readonly Mark[];
  /** Marks from before this time have been dropped. */
  readonly markedSince: number;
  /** The ids under which this browser has visited the log. */
  readonly devices: readonly string[];
  /** The head of the last sound reading, and those of the receipts since. */
  readonly heads: readonly Head[];
  /** The trail's size at that reading, and when it began. */
  readonly read?: { readonly size: number; readonly time: number };
  /** How many of the first records the user has marked as checked. */
  readonly reviewed: number;
}

/** A log with another key is bound by nothing that the last one signed. */
export function memoryFor(logKey: Bytes, stored: TrailMemory | undefined): TrailMemory {
  const fresh = { logKey: toBase64Url(logKey), skew: 0, heads: [], read: undefined, reviewed: 0 };
  if (!stored) return { ...fresh, marks: [], markedSince: 0, devices: [] };
  if (stored.logKey === fresh.logKey) return stored;
  return { ...stored, ...fresh, marks: stored.marks.map(({ id, time }) => ({ id, time })) };
}

export function markOf(sealedSite: Bytes): string {
  return toBase64Url(sha256(sealedSite).subarray(0, 12));
}

export function withMark(memory: TrailMemory, mark: Mark, device: string): TrailMemory {
  const dropped = memory.marks.slice(0, 1 - MOST_MARKS);
  return {
    ...memory,
    marks: [...memory.marks.slice(dropped.length), mark],
    markedSince: Math.max(memory.markedSince, ...dropped.map(({ time }) => time + LEEWAY_SECONDS)),
    devices: [...new Set([...memory.devices, device])],
  };
}

/** Too many heads are thinned evenly, since each covers all the records before it. */
export function withReceipt(memory: TrailMemory, { id, time }: Mark, head: Head): TrailMemory {
  const heads = memory.heads.filter((_, index, { length }) => length < MOST_HEADS || index % 2 === 0);
  const marks = memory.marks.map((mark) => (mark.id === id ? { id, time, promised: true } : mark));
  return { ...memory, marks, heads: [...heads, head] };
}
