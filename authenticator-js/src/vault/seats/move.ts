// The second half of a move: the shares go from log to log in parcels, and the old account is deleted.
import { type Bytes, toBase64Url } from "../../encoding/bytes";
import { at } from "../../encoding/lists";
import { Reader } from "../../encoding/reader";
import { Scalar } from "../../groups/scalar";
import { fieldsOf, json } from "../../log/transport";
import { encodeScalars } from "../../p256/scalars";
import { upload } from "../batches";
import { type Dealt, dealFirstBatches, dealOwnBatch, type Upload } from "../dealing";
import type { DeviceFile } from "../device-file";
import { dealtMembership, register } from "../enrolment";
import { requireInput } from "../entries";
import { VaultFailure } from "../failure";
import { epochOf, type Keyring, shiftsOf } from "../keyring";
import type { Membership, OwnBatch, PendingMove } from "../membership";
import type { PinnedLog } from "../pinned-log";
import { RecoveryKey, recoverySignature } from "../recovery";
import type { Outcome } from "../reports";
import { requestDeletionAt } from "../safeguards";
import { type Session, wasRefused } from "../session";
import { settleSteady } from "../sync";
import { ownHandover, possibleSources } from "./announcement";
import { askAll, attempt, settleAll } from "./asking";
import { shortlist } from "./barring";
import type { Logs } from "./logs";
import { passkeyShiftOf } from "./parcel";
import { copyContents, noteMoves } from "./replication";
import { drawMasks, PASSKEY_FIELD, PASSWORD_FIELD, subsetsOf, weightsOf } from "./shamir";
import { seatAt } from "./sharing";
import { Tally } from "./tally";

/** A joint batch's half for a log that the vault has already. */
interface Half {
  readonly logKey: string;
  readonly own: OwnBatch;
  readonly half: Upload;
}

export async function finishMove(device: DeviceFile): Promise<Outcome> {
  const logs = await device.run((current) => settleAll(current).then(() => current));
  const { move } = logs.state;
  requireInput(move !== undefined, "This device has not begun a move.");
  const hasArrived = logs.roster.some(({ logKey }) => logKey === move.to.logKey);
  const halves = hasArrived ? [] : await handOver(device, logs, move);
  const after = await device.run(async (current) => {
    await settleAll(current);
    const arrived = current.at(move.to);
    if (arrived.failure || !(await attempt(arrived, copyContents))) throw arrived.failure;
    await askAll(current.healthy, current.threshold, async (session) => {
      await noteMoves(current, session);
      for (const { logKey, own, half } of halves)
        if (logKey === session.state.log.logKey) await upload(session, own, half);
    });
    delete current.state.move;
    current.state.members = current.state.members.filter(
      ({ log, unfinished }) => !(unfinished && log.url === move.from),
    );
    return current;
  });
  const tally = new Tally();
  await tally.take(move.to.url, async () => {});
  const old = after.places.find(({ former, url }) => former && url === move.from)?.session;
  await tally.take(move.from, async () => {
    if (!old) throw new VaultFailure("unfinished", "This device never joined it. Delete the account there yourself.");
    if (old.failure) throw old.failure;
    await retire(device, old.state.log);
  });
  return tally.outcome;
}

/** Asks a former log to delete the account, once its successor has every entry. */
export async function retire(device: DeviceFile, log: PinnedLog): Promise<void> {
  const account = await device.run(async (logs) => {
    await settleAll(logs);
    const former = logs.at(log);
    const successor = logs.healthy.find(({ sharing }) => sharing.seat === former.sharing.seat);
    if (!successor || !(await attempt(successor, copyContents)))
      throw logs.shortage("The new log does not have everything yet.");
    // Devices that know no other log learn of the move from here. A full journal must not keep the shares alive.
    if (!logs.isBehind(former)) await attempt(former, () => noteMoves(logs, former));
    return former.state.account;
  });
  await requestDeletionAt(device.ports, log, account);
}

/** Makes the account at the new log. Gives the halves of its joint batches that the other logs are due. */
async function handOver(device: DeviceFile, logs: Logs, move: PendingMove): Promise<Half[]> {
  const sources = readySources(logs, move);
  const recoveryKey = await new RecoveryKey(device.ports).current(logs.state);
  const member = await arrivingMember(device, logs, move, recoveryKey);
  const spoil = () => device.run(async ({ state }) => state.move?.spoiled.push(move.sources.join()));
  const parcels = await fetchParcels(device, sources, move, member.keyring, recoveryKey).catch(
    async (error: unknown) => {
      // Or a log could stay for good, by refusing its parcel each time.
      if (error instanceof VaultFailure) await spoil();
      throw error;
    },
  );
  const { own, halves, ...uploads } = firstBatches(logs, move, recoveryKey);
  await device
    .fresh(move.to, async (session, login) => {
      session.state.batches.push(...own);
      session.state.lostCodes = sources.flatMap(({ state }) => state.lostCodes);
      await register(session, login, { ...uploads, parcels });
    })
    .catch(async (error: unknown) => {
      if (!wasRefused(error, "invalid-proof")) throw error;
      await spoil();
      const suspects = sources.map(({ state }) => state.log.url).join(" or ");
      const message = `The new log says that ${suspects} sent it wrong shares. Starting the move again asks other logs, if there are enough.`;
      throw new VaultFailure("log-cheated", message, { cause: error });
    });
  return halves;
}

function readySources(logs: Logs, move: PendingMove): Session[] {
  const again = "Start the move again.";
  requireInput(move.readyAt !== null, `Announcing the move was cut short. ${again}`);
  requireInput(
    logs.roster[move.seat - 1]?.url === move.from,
    `${move.from} has been replaced meanwhile. Object to this move to drop it.`,
  );
  const waiting = logs.find(move.to.logKey)?.failure;
  // An earlier try may have made the account, and only the log can say.
  if (waiting && !wasRefused(waiting, "bad-signature")) throw waiting;
  const sources = possibleSources(logs).filter(({ state }) => move.sources.includes(state.log.logKey));
  if (sources.length < move.sources.length)
    throw logs.shortage("A log that was to hand over cannot. Try later, or start the move again.");
  const handovers = sources.flatMap((source) => ownHandover(source, move.to) ?? []);
  if (handovers.length < sources.length) {
    throw new VaultFailure(
      "refused",
      `An objection, a revocation or a restore has stopped the move, or it has lapsed. ${again}`,
    );
  }
  const readyAt = Math.max(...handovers.map((handover) => handover.readyAt));
  if (logs.now < readyAt) {
    throw new VaultFailure("waiting", `The move waits for objections until ${new Date(readyAt * 1000).toUTCString()}.`);
  }
  return sources;
}

/** Stored before the log hears of it, and kept for another try, or an account whose answer was lost would have no known sharing. */
async function arrivingMember(
  device: DeviceFile,
  logs: Logs,
  move: PendingMove,
  recoveryKey: Bytes,
): Promise<Membership> {
  const earlier = logs.find(move.to.logKey);
  if (earlier?.state.unfinished && earlier.state.account === move.account && earlier.sharing.seat === move.seat) {
    if (!logs.isBehind(earlier) && !logs.hasOldKey(earlier)) return earlier.state;
  }
  const seats = logs.roster.map((seat, index) =>
    index + 1 === move.seat ? seatAt(move.to, seat, seat.generation + 1) : seat,
  );
  const sharing = { ...logs.sharing, seats, seat: move.seat, barred: barredForGood(logs) };
  const home = { log: move.to, account: move.account };
  const member: Membership = {
    ...(await dealtMembership(device.ports, logs.state.device, recoveryKey, home, sharing)),
    unfinished: "move",
  };
  await device.run(async (current) => {
    const replaced = current.find(move.to.logKey)?.state;
    current.state.members = [
      ...current.state.members.filter((other) => other !== replaced && other.unfinished !== "move"),
      member,
    ];
  });
  return member;
}

/** Every device takes a sharing's list as confirmed, so a claim that may yet fall stays out of it. */
function barredForGood({ state, joined }: Logs): string[] {
  // An honest log lists few devices, so one that lists thousands cannot crowd them out.
  const lists = joined.map(({ view }) => view?.devices ?? []).sort((one, other) => one.length - other.length);
  return shortlist(
    state.confirmed,
    lists.flat().map(({ id }) => id),
  );
}

/** The parcels add up to the seat's shares under the new keyring's shifts. The masks hide each source's own from the new log. */
async function fetchParcels(
  device: DeviceFile,
  sources: readonly Session[],
  move: PendingMove,
  keyring: Keyring,
  recoveryKey: Bytes,
): Promise<string[]> {
  const { random } = device.ports;
  const seats = sources.map(({ sharing }) => sharing.seat);
  const termsIn = (field: typeof PASSKEY_FIELD) => {
    const masks = drawMasks(field, seats.length, random);
    return weightsOf(field, seats, move.seat).map((weight, index) => ({ weight, mask: at(masks, index) }));
  };
  const [passwords, passkeys] = [termsIn(PASSWORD_FIELD), termsIn(PASSKEY_FIELD)];
  const arriving = shiftsOf(keyring);
  const parcels: string[] = [];
  for (const [index, { state }] of sources.entries()) {
    const [password, passkey] = [at(passwords, index), at(passkeys, index)];
    const parcel = await device.fresh(state.log, async (session, login) => {
      await settleSteady(session);
      const held = session.state.keyring;
      const leaving = shiftsOf(held);
      const order = json("/handover/parcel", {
        login,
        epoch: epochOf(held),
        account: move.account,
        recoverySignature: recoverySignature(session, recoveryKey, "handover", [move.to.logKey, move.account]),
        passwordFactor: Scalar.of(password.weight).times(arriving.password).times(leaving.password.inverted()).encode(),
        passwordTerm: Scalar.of(password.mask).encode(),
        passkeyFactor: encodeScalars(passkey.weight),
        passkeyTerm: encodeScalars(
          passkey.weight * passkeyShiftOf(held) + passkey.mask - (index === 0 ? passkeyShiftOf(keyring) : 0n),
        ),
        codeShifts: session.sharing.threshold === 1 ? [...leaving.code, ...arriving.code] : [],
      });
      const answer = fieldsOf(await session.act(order));
      Reader.whole(answer.bytes("head"), (reader) => session.noteHead(reader, true));
      return answer.bytes("parcel");
    });
    parcels.push(toBase64Url(parcel));
  }
  return parcels;
}

/** The other logs take no spares any more, so there are only spares where each log has its own. */
function firstBatches(
  { roster, threshold, ports }: Logs,
  move: PendingMove,
  recoveryKey: Bytes,
): Dealt & { halves: Half[] } {
  if (threshold === 1)
    return { ...at(dealFirstBatches([move.to.logKey], 1, recoveryKey, ports.random), 0), halves: [] };
  const others = roster
    .map(({ logKey }, index) => ({ seat: index + 1, logKey }))
    .filter(({ seat }) => seat !== move.seat);
  const dealt = subsetsOf(others, threshold - 1).map((partners) => ({
    partners,
    ...dealOwnBatch([{ seat: move.seat, logKey: move.to.logKey }, ...partners], ports.random),
  }));
  return {
    own: dealt.map(({ own }) => ({ ...own })),
    batches: dealt.map(({ uploads }) => at(uploads, 0)),
    spares: [],
    halves: dealt.flatMap(({ partners, own, uploads }) =>
      partners.map(({ logKey }, index) => ({ logKey, own, half: at(uploads, index + 1) })),
    ),
  };
}
