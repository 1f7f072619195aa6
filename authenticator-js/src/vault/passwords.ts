import { type Bytes, fromBase64Url, toBase64Url } from "../encoding/bytes";
import { JsonFields } from "../encoding/json";
import { at } from "../encoding/lists";
import type { G1 } from "../groups/points";
import { labelNew, requireLabelling } from "./audited-logins";
import type { StoredPassword } from "./change";
import { chunksOf } from "./chunks";
import { isRemoved, listed, liveEntries } from "./contents";
import type { DeviceFile } from "./device-file";
import {
  flawOf,
  MAX_PASSWORDS,
  type NewPassword,
  namesOf,
  type PasswordEntry,
  requireInput,
  type Secret,
} from "./entries";
import { VaultFailure } from "./failure";
import { listOf } from "./membership";
import { combine, type Drawn, drawIds, exportParts, valueFor } from "./password-values";
import { derive, padded, seal, unseal } from "./sealing";
import { settleAll, writersOf } from "./seats/asking";
import type { Logs } from "./seats/logs";
import { Tally } from "./seats/tally";
import { liveEntry, requireRoom, turnsTo, write } from "./seats/writing";

const SECRET_BLOCK = 256;
const CHUNK_ITEMS = 128;
/** Of the items' JSON. Padded, sealed and in base64, they stay within the log's 256 KiB. */
const CHUNK_BYTES = 48 << 10;

/** Stores the items chunk by chunk. `replaced` is removed together with the first. */
export async function addPasswords(
  logs: Logs,
  items: readonly NewPassword[],
  { replaced, progress }: { replaced?: string; progress?: ((done: number) => void) | undefined },
): Promise<PasswordEntry[]> {
  (await writersOf(logs)).forEach(requireLabelling);
  const removed = replaced === undefined ? [] : [liveEntry(logs, replaced, "password").id];
  for (const item of items) requireInput(flawOf(item) === undefined, `That cannot be stored: ${flawOf(item)}.`);
  requireRoom(logs, "password", items.length - removed.length);
  const stored: StoredPassword[] = [];
  for (const chunk of chunksOf(items, CHUNK_BYTES, CHUNK_ITEMS)) {
    const drawn = await drawIds(logs, chunk.length);
    const add = await Promise.all(chunk.map((item, index) => sealPassword(logs, item, at(drawn, index))));
    for (const session of logs.healthy) await labelNew(session, add);
    await write(logs, { add, turns: turnsTo(logs, true, removed) });
    stored.push(...add);
    progress?.(stored.length);
  }
  return stored.map((entry) => listed(logs.state.contents, entry));
}

export async function openPassword(logs: Logs, entryId: string): Promise<Secret> {
  const entry = liveEntry(logs, entryId, "password");
  const [list, id] = [listOf(logs.state, livePasswords(logs)), fromBase64Url(entry.id)];
  requireInput(list.indexOf(id) >= 0, `A vault holds up to ${MAX_PASSWORDS} passwords. Remove some first.`);
  const secret = await unsealPassword(logs, entry, await valueFor(logs, list, id));
  requireInput(!isRemoved(logs.state.contents, entry.id), "Another device has just changed or removed that password.");
  return secret;
}

/** Also opens entries' rivals, since a device cannot always tell which of two is the thief's. */
export async function exportPasswords(device: DeviceFile, skip?: (failure: VaultFailure) => void) {
  const logs = await device.run(async (current) => {
    const answered = await settleAll(current);
    if (new Set(answered.map(({ sharing }) => sharing.seat)).size < current.threshold) throw current.shortage();
    return current;
  });
  const entries = livePasswords(logs);
  if (entries.length === 0) return [];
  const [list, parts, tally] = [listOf(logs.state, entries), new Map<number, G1[]>(), new Tally()];
  for (const { state, sharing, failure } of logs.ranked) {
    if (failure || parts.size === logs.threshold || parts.has(sharing.seat)) continue;
    await tally.take(state.log.url, async () => {
      parts.set(sharing.seat, await device.fresh(state.log, (session, login) => exportParts(session, login, list)));
    });
  }
  if (parts.size < logs.threshold) throw tally.failure(`An export takes ${logs.threshold} of the vault's logs.`);
  const values = combine(parts);
  const opened: { entry: PasswordEntry; secret: Secret }[] = [];
  for (const [index, first] of entries.entries()) {
    const rivals = (logs.state.rivals[first.id] ?? []).filter((rival) => rival.kind === "password");
    for (const entry of [first, ...rivals]) {
      try {
        opened.push({
          entry: listed(logs.state.contents, entry),
          secret: await unsealPassword(logs, entry, at(values, index)),
        });
      } catch (failure) {
        if (!(failure instanceof VaultFailure) || (!skip && rivals.length === 0)) throw failure;
        skip?.(failure);
      }
    }
  }
  return opened;
}

function livePasswords({ state }: Logs): StoredPassword[] {
  return liveEntries(state.contents, "password").slice(0, MAX_PASSWORDS);
}

async function sealPassword(logs: Logs, item: NewPassword, drawn: Drawn): Promise<StoredPassword> {
  const { password, notes, url } = item;
  const label = { kind: "password", id: drawn.id, ...namesOf(item), createdAt: logs.now } as const;
  const plaintext = padded({ password, notes, url }, SECRET_BLOCK);
  const sealed = await seal(keyFor(logs, drawn.value), plaintext, contextOf(label), logs.ports.random);
  return { ...label, sealed: toBase64Url(sealed) };
}

export async function unsealPassword(logs: Logs, entry: StoredPassword, value: G1): Promise<Secret> {
  try {
    const fields = new JsonFields(await unseal(keyFor(logs, value), fromBase64Url(entry.sealed), contextOf(entry)));
    return { password: fields.text("password"), notes: fields.text("notes"), url: fields.text("url") };
  } catch (cause) {
    // The logs have proved their answers, so the entry is at fault.
    const advice = "The history shows which device added it. Remove it.";
    throw new VaultFailure("bad-input", `The entry ${entry.name} (${entry.id}) does not open. ${advice}`, { cause });
  }
}

function keyFor(logs: Logs, value: G1): Bytes {
  return derive(fromBase64Url(logs.sharing.secret), "password", [value.encode()]);
}

function contextOf({ id, name, origin, username }: Omit<StoredPassword, "sealed">) {
  return [fromBase64Url(id), name, origin ?? "", username];
}
