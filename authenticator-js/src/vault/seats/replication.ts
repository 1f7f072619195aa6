// The journals of a vault's logs, merged on the device and copied back to those that lack something.
import { toUtf8 } from "../../encoding/bytes";
import type { StoredEntry, Turn } from "../change";
import { chunksOf } from "../chunks";
import { entryOf, isRemoved, isSameEntry, turned, turnOf } from "../contents";
import type { VaultState } from "../membership";
import type { Session } from "../session";
import { commit } from "../sync";
import { isBehind, judgeRevocations } from "./barring";
import type { Logs } from "./logs";
import { vouchedRecovery } from "./vouching";

export const CHANGE_BYTES = 128 << 10;
/** With what goes around it, a larger entry or device may not fit a log's 256 KiB. A thief can write one. */
const MAX_COPIED_BYTES = 254 << 10;
/** Half of what a log lets a device write. A thief who floods one journal must not use up the owner's quota at the others. */
const UNASKED_BYTES = 8 << 20;

/** Adds what the journals say to the vault's contents, except those that a revoked device can still write to. */
export function merge({ state }: Logs): void {
  Object.assign(state, judgeRevocations(state));
  for (const member of state.members) member.recovery = vouchedRecovery(state, member);
  const { contents } = state;
  for (const { journal } of state.members.filter((member) => member.sharing && !isBehind(state, member))) {
    for (const entry of Object.values(journal.entries)) journal.entries[entry.id] = adopted(state, entry);
    for (const [id, turn] of Object.entries(journal.turns)) contents.turns[id] = Math.max(turnOf(contents, id), turn);
    for (const [id, device] of Object.entries(journal.devices)) contents.devices[id] ??= device;
  }
}

/** The first that this device saw stands. Which of two a thief wrote, it cannot always tell, so it keeps both. */
function adopted({ contents, rivals }: VaultState, entry: StoredEntry): StoredEntry {
  const first = entryOf(contents, entry.id) ?? entry;
  contents.entries[entry.id] = first;
  if (isSameEntry(first, entry)) return first;
  const known = rivals[entry.id] ?? [];
  if (!known.some((rival) => isSameEntry(rival, entry))) rivals[entry.id] = [...known, entry];
  return entry;
}

export function isCopyingPaused({ state }: Session): boolean {
  return state.copied >= UNASKED_BYTES;
}

/** Writes what the log's journal lacks. */
export async function copyContents(session: Session, { unasked = false } = {}): Promise<void> {
  const { state, vault } = session;
  const { journal } = state;
  const { contents } = vault;
  const turnsFor = (ids: readonly string[]): Turn[] =>
    ids
      .map((id) => ({ id, turn: turnOf(contents, id) }))
      .filter(({ id, turn }) => turned(turnOf(journal, id), turn) !== turnOf(journal, id));
  async function write(field: "add" | "turns" | "devices", items: readonly object[], more = {}): Promise<void> {
    if (unasked && state.copied >= UNASKED_BYTES) return;
    await commit(session, { [field]: items, ...more, copied: true });
    if (unasked) state.copied += Math.max(1024, toUtf8(JSON.stringify(items)).length);
  }
  if (!unasked) state.copied = 0;
  for (const turns of chunksOf(turnsFor(Object.keys(journal.entries)), CHANGE_BYTES)) await write("turns", turns);
  const missing = Object.values(contents.entries).filter((entry) => !entryOf(journal, entry.id) && isCopiable(entry));
  missing.sort((one, other) => Number(isRemoved(contents, one.id)) - Number(isRemoved(contents, other.id)));
  for (const add of chunksOf(missing, CHANGE_BYTES))
    await write("add", add, { turns: turnsFor(add.map(({ id }) => id)) });
  const unnamed = Object.entries(contents.devices).flatMap(([id, device]) => (journal.devices[id] ? [] : device));
  for (const devices of chunksOf(unnamed.filter(isCopiable), CHANGE_BYTES)) await write("devices", devices);
}

function isCopiable(item: object): boolean {
  return toUtf8(JSON.stringify(item)).length <= MAX_COPIED_BYTES;
}

/** Tells devices that know only this log of the moves that came after it. */
export async function noteMoves(logs: Logs, session: Session): Promise<void> {
  const moves = logs.roster
    .map(({ url, logKey, generation }, index) => ({ seat: index + 1, generation, url, logKey }))
    .filter(({ seat, generation }) => generation > (session.sharing.seats[seat - 1]?.generation ?? 0))
    .filter(
      (move) =>
        !session.state.journal.moves.some((note) => note.logKey === move.logKey && note.generation === move.generation),
    );
  if (moves.length > 0) await commit(session, { moves });
}
