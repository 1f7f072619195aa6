import type { NamedDevice, StoredEntry } from "./change";
import type { Entry } from "./entries";

/** How far one change can raise an entry's turn. No journal is long enough to reach the largest number in such steps. */
const MAX_TURN_STEP = 1024;

/** What a journal holds, and what all of a vault's add up to. It only grows, so any two can be merged. */
export interface Contents {
  readonly entries: Record<string, StoredEntry>;
  readonly turns: Record<string, number>;
  readonly devices: Record<string, NamedDevice>;
}

export function emptyContents(): Contents {
  return { entries: {}, turns: {}, devices: {} };
}

export function entryOf({ entries }: Contents, id: string): StoredEntry | undefined {
  return Object.hasOwn(entries, id) ? entries[id] : undefined;
}

export function turnOf({ turns }: Contents, id: string): number {
  return turns[id] ?? 0;
}

export function isRemoved(contents: Contents, id: string): boolean {
  return turnOf(contents, id) % 2 === 1;
}

/** A claim that is too far ahead still removes or restores. */
export function turned(before: number, claimed: number): number {
  const step = Math.max(0, claimed - before);
  return before + (step <= MAX_TURN_STEP ? step : step % 2);
}

/** In the order in which this device learnt of them. */
export function liveEntries<Kind extends Entry["kind"]>(contents: Contents, kind: Kind) {
  return Object.values(contents.entries).filter(
    (entry): entry is Extract<StoredEntry, { kind: Kind }> => entry.kind === kind && !isRemoved(contents, entry.id),
  );
}

/** Without the key material. */
export function listed<Stored extends StoredEntry>(contents: Contents, stored: Stored) {
  const {
    sealed,
    share,
    publicKey,
    ...entry
  }: StoredEntry & Partial<Record<"sealed" | "share" | "publicKey", string>> = stored;
  return { ...entry, removed: isRemoved(contents, stored.id) } as Extract<Entry, { kind: Stored["kind"] }>;
}

export function siteOf(entry: StoredEntry): string {
  return entry.kind === "passkey" ? entry.rpId : (entry.origin ?? entry.name);
}

export function isSameEntry(one: StoredEntry, other: StoredEntry): boolean {
  return one === other || Object.entries(one).every(([field, value]) => other[field as keyof StoredEntry] === value);
}

/** For a message. */
export function someSites(entries: readonly StoredEntry[]): string {
  const sites = [...new Set(entries.map(siteOf))];
  return sites.slice(0, 3).join(", ") + (sites.length > 3 ? ` and ${sites.length - 3} more` : "");
}
