import { type Bytes, fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import { JsonFields } from "../encoding/json";
import { at } from "../encoding/lists";
import { Reader } from "../encoding/reader";
import { frame, u32, Writer } from "../encoding/writer";
import { G1 } from "../groups/points";
import { Scalar } from "../groups/scalar";
import { binary, fieldsOf, isRefusal, json } from "../log/transport";
import { readDrawn, readEvaluated } from "../passwords/evaluations";
import { IdList } from "../passwords/ids";
import { startPasswordLogin } from "../passwords/login";
import { asAgreed, forAuditors, labelNew } from "./audited-logins";
import type { StoredPassword } from "./change";
import { chunksOf } from "./chunks";
import { flawOf, MAX_PASSWORDS, type NewPassword, originOf, requireInput, type Secret } from "./entries";
import { VaultFailure } from "./failure";
import type { Login } from "./fresh-login";
import { entryOf, liveEntries } from "./journal";
import { epochOf, keysOf, laterKeys } from "./keyring";
import { derive, padded, seal, unseal } from "./sealing";
import type { Session } from "./session";
import { type DeviceState, pointFor } from "./state";
import { commit, pinsOf, untilCurrent } from "./sync";

const SECRET_BLOCK = 256;
const CHUNK_ITEMS = 128;
/** Of the items' JSON. Padded, sealed and in base64, they stay within the log's 256 KiB. */
const CHUNK_BYTES = 48 << 10;

/** Stores the items chunk by chunk. `replaced` is removed together with the first. */
export async function addPasswords(
  session: Session,
  items: readonly NewPassword[],
  { replaced, progress }: { replaced?: string; progress?: ((done: number) => void) | undefined },
): Promise<StoredPassword[]> {
  for (const item of items) requireInput(flawOf(item) === undefined, `That cannot be stored: ${flawOf(item)}.`);
  const total = liveEntries(session.state.journal, "password").length + items.length - (replaced ? 1 : 0);
  requireInput(total <= MAX_PASSWORDS, `A vault holds up to ${MAX_PASSWORDS} passwords, and that would make ${total}.`);
  const stored: StoredPassword[] = [];
  for (const chunk of chunksOf(items, CHUNK_BYTES, CHUNK_ITEMS)) {
    const drawn = await untilCurrent(session, () => drawIds(session, chunk.length));
    // Before a label leaves: an auditor may hold the key of an old id's.
    if (drawn.some(({ id }) => entryOf(session.state.journal, id))) {
      throw new Malformed("The log gave an id that another password has");
    }
    const add = await Promise.all(chunk.map((item, index) => sealPassword(session, item, at(drawn, index))));
    await labelNew(session, add);
    await commit(session, { add, ...(replaced && { remove: [replaced] }) });
    stored.push(...add);
    progress?.(stored.length);
  }
  return stored;
}

export async function openPassword(session: Session, entry: StoredPassword): Promise<Secret> {
  const { state, ports } = session;
  // One list for every attempt. If a removal that came to light stopped them, the log would know which id they were for.
  const [list, id] = [listOf(state), fromBase64Url(entry.id)];
  requireInput(list.indexOf(id) >= 0, "That password has been removed. Restore it first.");
  const attempt = async () => {
    const [share, epoch] = [shareOf(session), u32(epochOf(state.keyring))];
    const context = frame([...session.ids, epoch]);
    const archiveSecret = keysOf(state.keyring).passwordArchive;
    const login = startPasswordLogin({ list, id, archiveSecret, logKey: share.key, context }, ports.random);
    const audited = forAuditors(session, login.opening, context);
    const request = binary("/passwords/login", Writer.versioned().raw(epoch).raw(login.request).raw(audited).bytes());
    const answer = await withList(session, list, () => session.logIn(request, login.record));
    return unsealPassword(state, entry, share.unshift(login.finish(answer)));
  };
  const secret = await asAgreed(session, () => untilCurrent(session, attempt));
  requireInput(!state.journal.removed[entry.id], "Another device has just changed or removed that password.");
  return secret;
}

export function openAllPasswords(session: Session, login: Login, skip?: (failure: VaultFailure) => void) {
  return untilCurrent(session, async () => {
    const { state } = session;
    const entries = livePasswords(state);
    if (entries.length === 0) return [];
    const [list, share] = [listOf(state), shareOf(session)];
    const request = json("/passwords/export", { login, epoch: epochOf(state.keyring), listDigest: list.digest });
    const answer = fieldsOf(await withList(session, list, () => session.act(request)));
    Reader.whole(answer.bytes("head"), (reader) => session.noteHead(reader, true));
    const values = readEvaluated(answer.bytes("evaluated"), list, share.key).map(share.unshift);
    const opened = [];
    for (const [index, entry] of entries.entries()) {
      try {
        opened.push({ entry, secret: await unsealPassword(state, entry, at(values, index)) });
      } catch (failure) {
        if (!skip || !(failure instanceof VaultFailure)) throw failure;
        skip(failure);
      }
    }
    return opened;
  });
}

function livePasswords({ journal }: DeviceState): StoredPassword[] {
  return liveEntries(journal, "password").slice(0, MAX_PASSWORDS);
}

/** Always the device's own list: if the log could leave an id out, a login that failed would name the site. */
function listOf(state: DeviceState): IdList {
  const ids = livePasswords(state).map(({ id }) => id);
  requireInput(ids.length > 0, "That password has been removed. Restore it first.");
  return new IdList(
    ids.map(fromBase64Url),
    ids.map((id) => pointFor(state, id)),
  );
}

async function withList(session: Session, list: IdList, request: () => Promise<Bytes>): Promise<Bytes> {
  try {
    return await request();
  } catch (error) {
    if (!isRefusal(error, "unknown-list")) throw error;
    await session.ask(binary("/passwords/list", Writer.versioned().raw(list.encode()).bytes(), "PUT"));
    return request();
  }
}

/** The log's public share in this epoch, and the way from its answers back to those of epoch 0, which seal the passwords. */
function shareOf(session: Session): { key: G1; unshift(value: G1): G1 } {
  const pinned = G1.decode(fromBase64Url(pinsOf(session).passwordKey));
  const shifts = laterKeys(session.state.keyring).map(({ passwordShift }) => passwordShift);
  if (shifts.length === 0) return { key: pinned, unshift: (value) => value };
  const shift = shifts.reduce((product, next) => product.times(next), Scalar.of(1));
  const inverse = shift.inverted();
  return { key: pinned.powBlinded(shift), unshift: (value) => value.powBlinded(inverse) };
}

async function drawIds(session: Session, count: number): Promise<{ id: string; value: G1 }[]> {
  const { keyring } = session.state;
  const share = shareOf(session);
  const answer = fieldsOf(await session.ask(json("/passwords/ids", { epoch: epochOf(keyring), count })));
  return readDrawn(answer.bytes("drawn"), count, share.key).map(({ id, value }) => ({
    id: toBase64Url(id),
    value: share.unshift(value),
  }));
}

async function sealPassword(
  session: Session,
  item: NewPassword,
  drawn: { id: string; value: G1 },
): Promise<StoredPassword> {
  const { password, notes, url, username } = item;
  const origin = originOf(url);
  const name = item.name.trim() === "" ? (origin ? new URL(origin).host : url) : item.name;
  const label = { kind: "password", id: drawn.id, name, origin, username, createdAt: session.now } as const;
  const plaintext = padded({ password, notes, url }, SECRET_BLOCK);
  const sealed = await seal(keyFor(session.state, drawn.value), plaintext, contextOf(label), session.ports.random);
  return { ...label, sealed: toBase64Url(sealed) };
}

async function unsealPassword(state: DeviceState, entry: StoredPassword, value: G1): Promise<Secret> {
  try {
    const fields = new JsonFields(await unseal(keyFor(state, value), fromBase64Url(entry.sealed), contextOf(entry)));
    return { password: fields.text("password"), notes: fields.text("notes"), url: fields.text("url") };
  } catch (cause) {
    // The log has proved its answer, so the entry is at fault.
    const advice = "The history shows which device added it. Remove it.";
    throw new VaultFailure("bad-input", `The entry ${entry.name} (${entry.id}) does not open. ${advice}`, { cause });
  }
}

function keyFor({ keyring }: DeviceState, value: G1): Bytes {
  return derive(keysOf(keyring, 0).vaultSecret, "password", [value.encode()]);
}

function contextOf({ id, name, origin, username }: Omit<StoredPassword, "sealed">) {
  return [fromBase64Url(id), name, origin ?? "", username];
}
