// The first half of a move: telling the logs that will hand the seat's shares over.
import { json } from "../../log/transport";
import type { DeviceFile } from "../device-file";
import { requireInput } from "../entries";
import { VaultFailure } from "../failure";
import { LoggedIn } from "../fresh-login";
import { deviceId } from "../identity";
import type { PendingMove } from "../membership";
import { describeLog, type PinnedLog } from "../pinned-log";
import type { Move } from "../reports";
import { explained, type Session } from "../session";
import { settleSome } from "./asking";
import type { Logs, Place } from "./logs";
import { subsetsOf } from "./shamir";
import { Tally } from "./tally";

const CLOCK_SLACK_SECONDS = 3600;

export async function startMove(device: DeviceFile, fromUrl: string, toUrl: string): Promise<Move> {
  const { ports } = device;
  const to = await explained(() => describeLog(ports, toUrl));
  const logs = await device.run((current) => settleSome(current).then(() => current));
  const from = logs.placeAt(fromUrl);
  requireMovable(logs, from, to);
  const begun = logs.state.move;
  const isSame = begun?.from === from.url && begun.to.logKey === to.logKey;
  if (isSame && isStalled(logs, begun)) begun.spoiled.push(begun.sources.join());
  const candidates = sourcesFor(logs, from, isSame ? begun : undefined);
  if (candidates.length === 0) throw logs.shortage(`A move takes the old log, or ${logs.threshold} of the others.`);
  let move = begun;
  if (!move || !isSame) {
    // Now, so that nobody waits out the objection period for a log that will not have them.
    const user = await explained(() => LoggedIn.at(ports, to, deviceId(logs.state.device)));
    requireInput(!user.recovery, `You have a vault at ${to.url} already. Delete that account first.`);
    move = { seat: from.seat, from: from.url, to, account: user.account, sources: [], readyAt: null, spoiled: [] };
  }
  const tally = new Tally();
  for (const sources of candidates) {
    if (sources.some(({ state }) => tally.hasMissed(state.log.url))) continue;
    const times: number[] = [];
    await keep(device, { ...move, sources: keysOf(sources), readyAt: null });
    for (const source of sources) {
      await tally.take(source.state.log.url, async () => times.push(await announce(device, source, to)));
    }
    if (times.length < sources.length) {
      if (tally.outcome.missed.some(({ code }) => code === "login-failed")) break;
      continue;
    }
    const readyAt = Math.max(...times);
    await keep(device, { ...move, sources: keysOf(sources), readyAt });
    return { from: from.url, to: to.url, readyAt };
  }
  throw tally.failure("The move could not be announced.");
}

/** The handover to `to` that this device has at a log, as the log last showed it. */
export function ownHandover({ view, deviceId: own }: Session, to: PinnedLog) {
  return view?.handover?.device === own && view.handover.to === to.logKey ? view.handover : undefined;
}

/** Parcels are for the device that asks, so a source must know it by the key that the new log will. */
export function possibleSources(logs: Logs): Session[] {
  return logs.healthy.filter((session) => !logs.hasOldKey(session));
}

/** Whether a log that was told has dropped the handover, or waits longer than it said. It must not be able to stay for good. */
function isStalled(logs: Logs, { sources, readyAt, to }: PendingMove): boolean {
  const told = readyAt === null ? [] : possibleSources(logs).filter(({ state }) => sources.includes(state.log.logKey));
  return told.some(
    (source) =>
      (ownHandover(source, to)?.readyAt ?? Infinity) >
      logs.now + source.state.log.objectionSeconds + CLOCK_SLACK_SECONDS,
  );
}

function requireMovable(logs: Logs, from: Place, to: PinnedLog): void {
  requireInput(!from.former, `${from.url} has been replaced already.`);
  const twin = logs.places.find(({ logKey }) => logKey === to.logKey);
  requireInput(
    !twin,
    `${to.url} is one of this vault's logs already${twin?.url === to.url ? "" : `, as ${twin?.url}`}.`,
  );
  const hadAnotherSeat = logs.state.members.some(({ sharing }) =>
    sharing?.seats.some(({ logKey }, index) => logKey === to.logKey && index + 1 !== from.seat),
  );
  requireInput(
    !hadAnotherSeat || logs.threshold === 1,
    `${to.url} has been given another seat's shares before. If it has kept them, it would count as two logs.`,
  );
  requireInput(
    logs.rumours.length === 0,
    "Another device seems to have moved the vault. Follow that move first, or dismiss it.",
  );
  if (logs.joined.some(({ state }) => state.journal.consent)) {
    throw new VaultFailure("auditors", "A vault cannot move while auditors have access. End their access first.");
  }
}

/** The seat's own log, and then any others that are enough. Those that have been told come first, and those that cheated last. */
function sourcesFor(logs: Logs, from: Place, begun: PendingMove | undefined): Session[][] {
  const able = possibleSources(logs);
  const others = able.filter((session) => session !== from.session);
  const sets = [
    ...able.filter((session) => session === from.session).map((own) => [own]),
    ...subsetsOf(others, logs.threshold),
  ];
  const rank = (set: Session[]) => {
    const name = keysOf(set).join();
    return begun?.spoiled.includes(name) ? 2 : Number(begun?.sources.join() !== name);
  };
  return sets.sort((one, other) => rank(one) - rank(other));
}

function keysOf(sources: readonly Session[]): string[] {
  return sources.map(({ state }) => state.log.logKey).sort();
}

function keep(device: DeviceFile, move: PendingMove): Promise<void> {
  return device.run(async ({ state }) => {
    state.move = move;
  });
}

/** Announcing again would start the wait anew. */
async function announce(device: DeviceFile, source: Session, to: PinnedLog): Promise<number> {
  source.view = ownHandover(source, to)
    ? source.view
    : await device.fresh(source.state.log, (session, login) =>
        session.step(json("/handover", { login, to: to.logKey, url: to.url })),
      );
  const handover = ownHandover(source, to);
  if (!handover) throw new VaultFailure("log-cheated", "The log took the announcement, and does not show it.");
  return handover.readyAt;
}
