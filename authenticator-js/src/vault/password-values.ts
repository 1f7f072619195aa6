// Gets `H(id)^k`, which a password is sealed under, from as many logs as it takes.
import { type Bytes, equalBytes, fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import { at } from "../encoding/lists";
import { Reader } from "../encoding/reader";
import { frame, u32, Writer } from "../encoding/writer";
import { G1, product } from "../groups/points";
import { Scalar } from "../groups/scalar";
import { binary, fieldsOf, isRefusal, json } from "../log/transport";
import { idsFromLots, LOT_SIZE, lotEntry, readDrawn, readEvaluated } from "../passwords/evaluations";
import type { IdList } from "../passwords/ids";
import { startPasswordLogin } from "../passwords/login";
import { asAgreed, forAuditors } from "./audited-logins";
import { entryOf } from "./contents";
import type { Login } from "./fresh-login";
import { epochOf, keysOf, shiftsOf } from "./keyring";
import { type Answer, askAll, askEnough, noteLapse } from "./seats/asking";
import type { Logs } from "./seats/logs";
import { PASSWORD_FIELD, weightsOf } from "./seats/shamir";
import { ownSeat } from "./seats/sharing";
import type { Session } from "./session";
import { untilCurrent } from "./sync";

export interface Drawn {
  readonly id: string;
  readonly value: G1;
}

/** One list for every log and attempt. If a removal that came to light stopped them, a log would know which id they were for. */
export async function valueFor(logs: Logs, list: IdList, id: Bytes): Promise<G1> {
  const answers = await askEnough(logs, logs.ranked, (session) =>
    asAgreed(session, () => untilCurrent(session, () => logIn(session, list, id))),
  );
  if (answers.length < logs.threshold) throw logs.shortage();
  return at(combine(new Map(answers.map(({ session, value }) => [session.sharing.seat, [value]]))), 0);
}

/** One seat's part of every value of the list. */
export function exportParts(session: Session, login: Login, list: IdList): Promise<G1[]> {
  return untilCurrent(session, async () => {
    const share = shareOf(session);
    const request = json("/passwords/export", {
      login,
      epoch: epochOf(session.state.keyring),
      listDigest: list.digest,
    });
    const answer = fieldsOf(await withList(session, list, () => session.act(request)));
    Reader.whole(answer.bytes("head"), (reader) => session.noteHead(reader, true));
    return readEvaluated(answer.bytes("evaluated"), list, share.key).map(share.unshift);
  });
}

/** The values whose parts these seats gave. */
export function combine(parts: ReadonlyMap<number, readonly G1[]>): readonly G1[] {
  const columns = [...parts.values()];
  if (columns.length === 1) return at(columns, 0);
  const weights = weightsOf(PASSWORD_FIELD, [...parts.keys()]).map((weight) => Scalar.of(weight));
  return at(columns, 0).map((_, row) =>
    product(columns.map((column, index) => at(column, row).pow(at(weights, index)))),
  );
}

/** New ids with their values, from healthy logs. */
export async function drawIds(logs: Logs, count: number): Promise<Drawn[]> {
  const answers =
    logs.threshold === 1
      ? await askEnough(logs, logs.healthy, (session) => draw(session, count))
      : await drawLots(logs, count);
  if (answers.length < logs.threshold) throw logs.shortage();
  const values = combine(
    new Map(answers.map(({ session, value }) => [session.sharing.seat, value.map((drawn) => drawn.value)])),
  );
  return at(answers, 0).value.map(({ id }, index) => ({ id, value: at(values, index) }));
}

/** Every log whose lot is in the list must answer: a lot that is left unspent would yield that log's part later, with no record. */
async function drawLots(logs: Logs, count: number): Promise<Answer<Drawn[]>[]> {
  const { threshold } = logs;
  for (;;) {
    const given = await askEnough(logs, logs.healthy, async (session) => {
      const lot = fieldsOf(await session.ask(json("/passwords/lot", {}))).bytes("lot", LOT_SIZE);
      return lotEntry(fromBase64Url(session.state.log.logKey), fromBase64Url(session.deviceId), lot);
    });
    if (given.length < threshold) return [];
    const lots = [logs.ports.random(LOT_SIZE), ...given.map(({ value }) => value)];
    const set = given.map(({ session }) => session);
    const answers = await askAll(set, logs.healthy.length > threshold ? 1 : threshold, (session) =>
      draw(session, count, lots),
    );
    for (const session of set) noteLapse(logs, session);
    if (answers.length === threshold) return answers;
  }
}

function draw(session: Session, count: number, lots?: readonly Bytes[]): Promise<Drawn[]> {
  return untilCurrent(session, async () => {
    const { state, vault } = session;
    const share = shareOf(session);
    const answer = fieldsOf(await session.ask(json("/passwords/ids", { epoch: epochOf(state.keyring), count, lots })));
    const drawn = readDrawn(answer.bytes("drawn"), count, share.key);
    if (lots && !idsFromLots(lots, count).every((id, index) => equalBytes(id, at(drawn, index).id))) {
      throw new Malformed("The log gave other ids than the lots decide");
    }
    const ids = drawn.map(({ id }) => toBase64Url(id));
    // Before a label leaves: an auditor may hold the key of an old id's.
    if (ids.some((id) => entryOf(vault.contents, id) ?? entryOf(state.journal, id))) {
      throw new Malformed("The log gave an id that another password has");
    }
    return drawn.map(({ value }, index) => ({ id: at(ids, index), value: share.unshift(value) }));
  });
}

async function logIn(session: Session, list: IdList, id: Bytes): Promise<G1> {
  const { keyring } = session.state;
  const [share, epoch] = [shareOf(session), u32(epochOf(keyring))];
  const context = frame([...session.ids, epoch]);
  const archiveSecret = keysOf(keyring).passwordArchive;
  const login = startPasswordLogin({ list, id, archiveSecret, logKey: share.key, context }, session.ports.random);
  const audited = forAuditors(session, login.opening, context);
  const request = binary("/passwords/login", Writer.versioned().raw(epoch).raw(login.request).raw(audited).bytes());
  return share.unshift(login.finish(await withList(session, list, () => session.logIn(request, login.record))));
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

/** The log's public share in this epoch, and the way from its answers back to its seat's. */
function shareOf({ sharing, state }: Session): { key: G1; unshift(value: G1): G1 } {
  const pinned = G1.decode(fromBase64Url(ownSeat(sharing).passwordKey));
  const shift = shiftsOf(state.keyring).password;
  if (shift.equals(Scalar.of(1))) return { key: pinned, unshift: (value) => value };
  const inverse = shift.inverted();
  return { key: pinned.powBlinded(shift), unshift: (value) => value.powBlinded(inverse) };
}
