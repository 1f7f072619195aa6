import type { Change, StoredEntry, Turn } from "../change";
import { chunksOf } from "../chunks";
import { entryOf, isRemoved, liveEntries, turnOf } from "../contents";
import { type Entry, MAX_CODES, MAX_PASSKEYS, MAX_PASSWORDS, requireInput } from "../entries";
import { commit } from "../sync";
import { askAll, writersOf } from "./asking";
import type { Logs } from "./logs";
import { CHANGE_BYTES, merge } from "./replication";

const MOST = { password: MAX_PASSWORDS, passkey: MAX_PASSKEYS, code: MAX_CODES } as const;

/** Appends a change at every healthy log. Call `writersOf` first. */
export async function write(logs: Logs, change: Change): Promise<void> {
  const written = await askAll(logs.healthy, logs.threshold, (session) => commit(session, change));
  merge(logs);
  if (written.length === 0) throw logs.shortage();
  const { contents } = logs.state;
  // A journal that is far behind in an entry's turns takes only part of the step.
  for (const { id, turn } of change.turns ?? []) contents.turns[id] = Math.max(turnOf(contents, id), turn);
  if (written.length < logs.threshold) {
    throw logs.shortage("Too few logs took the change. It is kept, and goes to the others when they answer again.");
  }
}

/** The turns that remove, or restore, those of the entries that need it. */
export function turnsTo({ state: { contents } }: Logs, removed: boolean, ids: readonly string[]): Turn[] {
  return [...new Set(ids)]
    .filter((id) => isRemoved(contents, id) !== removed)
    .map((id) => ({ id, turn: turnOf(contents, id) + 1 }));
}

export async function setRemoved(logs: Logs, removed: boolean, ids: readonly string[]): Promise<void> {
  await writersOf(logs);
  for (const id of ids) {
    const entry = entryOf(logs.state.contents, id);
    requireInput(entry !== undefined, "The vault has no such entry.");
    if (!removed && isRemoved(logs.state.contents, id)) requireRoom(logs, entry.kind, 1);
  }
  for (const turns of chunksOf(turnsTo(logs, removed, ids), CHANGE_BYTES)) await write(logs, { turns });
}

export function requireRoom({ state }: Logs, kind: Entry["kind"], more: number): void {
  const total = liveEntries(state.contents, kind).length + more;
  requireInput(total <= MOST[kind], `A vault holds up to ${MOST[kind]} ${kind}s, and that would make ${total}.`);
}

export function liveEntry<Kind extends Entry["kind"]>({ state: { contents } }: Logs, id: string, kind: Kind) {
  const entry = entryOf(contents, id);
  requireInput(entry?.kind === kind, `The vault has no such ${kind}.`);
  requireInput(!isRemoved(contents, id), `That ${kind} has been removed. Restore it first.`);
  return entry as Extract<StoredEntry, { kind: Kind }>;
}
