import { fromBase64Url, toBase64Url } from "../../encoding/bytes";
import { Writer } from "../../encoding/writer";
import { ID_SIZE } from "../../log/record";
import { binary } from "../../log/transport";
import { shiftShare, splitSecret } from "../../totp/secret";
import type { StoredCode } from "../change";
import { chunksOf } from "../chunks";
import { listed } from "../contents";
import { type CodeEntry, flawOfCode, type NewCode, namesOf, requireInput } from "../entries";
import { VaultFailure } from "../failure";
import { epochOf, shiftsOf } from "../keyring";
import { openHandover } from "../seats/alerts";
import { askAll, writersOf } from "../seats/asking";
import type { Logs } from "../seats/logs";
import { CHANGE_BYTES } from "../seats/replication";
import { requireRoom, write } from "../seats/writing";
import { untilCurrent } from "../sync";

const EVERY_LOG = "Adding a one-time code takes every one of the vault's logs.";
/** Longer than adding takes. */
const HANDOVER_MARGIN_SECONDS = 300;

export async function addCodes(logs: Logs, items: readonly NewCode[]): Promise<CodeEntry[]> {
  const { random } = logs.ports;
  requireInput(
    logs.threshold === 1,
    `One-time codes need a vault whose logins take one log, and this one's take ${logs.threshold}.`,
  );
  for (const item of items) requireInput(flawOfCode(item) === undefined, `That cannot be stored: ${flawOfCode(item)}.`);
  const writers = await writersOf(logs);
  if (writers.length < logs.roster.length) throw logs.shortage(EVERY_LOG);
  requireNoMove(logs);
  requireRoom(logs, "code", items.length);
  if (items.length === 0) return [];
  const split = items.map((item) => {
    const { own, log } = splitSecret(item, random);
    const { algorithm, digits, period } = item;
    const id = toBase64Url(random(ID_SIZE));
    const entry: StoredCode = {
      kind: "code",
      id,
      ...namesOf(item),
      createdAt: logs.now,
      algorithm,
      digits,
      period,
      share: toBase64Url(own),
    };
    return { entry, log };
  });
  // Before the journal has the ids: the first share for one stands, and a thief must not be the first.
  const registered = await askAll(writers, writers.length, (session) =>
    untilCurrent(session, () => {
      const { keyring } = session.state;
      const [seeds, body] = [shiftsOf(keyring).code, Writer.versioned().u32(epochOf(keyring)).u32(split.length)];
      for (const { entry, log } of split)
        body.raw(fromBase64Url(entry.id)).raw(shiftShare(log, fromBase64Url(entry.id), seeds));
      return session.ask(binary("/codes/shares", body.bytes()));
    }),
  );
  if (registered.length < writers.length) throw logs.shortage(EVERY_LOG);
  const entries = split.map(({ entry }) => entry);
  for (const add of chunksOf(entries, CHANGE_BYTES)) await write(logs, { add });
  return entries.map((entry) => listed(logs.state.contents, entry));
}

/** A share that is registered after the parcel has left would be lost with the old log. */
function requireNoMove(logs: Logs): void {
  const isDue = logs.current.some(
    (session) => (openHandover(logs, session)?.readyAt ?? Infinity) <= logs.now + HANDOVER_MARGIN_SECONDS,
  );
  if (isDue || logs.rumours.length > 0) {
    throw new VaultFailure(
      "unfinished",
      "The vault is moving to another log. Finish, follow or stop that move before you add a code.",
    );
  }
}
