// What the user should know of each log, and of moves between them.
import { entryOf, isRemoved, someSites } from "../contents";
import { nameOf } from "../membership";
import type { Alert, LogStatus, Move, Problem } from "../reports";
import type { Session } from "../session";
import { ownHandover } from "./announcement";
import { CHEATING_NOTICE_SECONDS, type Logs, type Place } from "./logs";
import { isCopyingPaused } from "./replication";

const SAFEGUARD_NOTICE_SECONDS = 7 * 86_400;

export const SPOILED_CODE = "The log's answer gave no code. It has cheated, or its data is damaged.";

export function logStatusOf(logs: Logs, place: Place): LogStatus {
  const { url, seat, former, session } = place;
  const failure = logs.failureAt(place);
  const problem = failure ? { code: failure.code, message: failure.message } : session && recentProblem(logs, session);
  const view = session?.state.isFailing ? undefined : session?.view;
  const unfinished = session && !logs.hasOldKey(session) ? "behind" : "not-joined";
  const isUnfinished = failure?.code === "unfinished" && failure !== session?.failure;
  return {
    url,
    seat,
    former,
    state: isUnfinished ? unfinished : problem ? "failing" : "ok",
    problem: problem ?? null,
    limits: view?.limits ?? null,
    deletesAt: view?.deletesAt ?? null,
  };
}

export function logAlerts(logs: Logs): Alert[] {
  return [
    ...logs.places.flatMap((place) => alertsAt(logs, place)),
    ...moveAlerts(logs),
    ...safeguardAlerts(logs),
    ...entryAlerts(logs),
  ];
}

/** A handover stays at its log after the move that it was for. */
export function openHandover({ roster, now }: Logs, { view }: Session) {
  const handover = view?.handover ?? undefined;
  const isDone =
    handover &&
    handover.readyAt <= now &&
    roster.some(({ logKey, generation }) => generation > 0 && logKey === handover.to);
  return isDone ? undefined : handover;
}

/** This device's move, unless a log that was to hand over shows that it has been stopped. */
export function liveMove(logs: Logs): Move | null {
  const { move } = logs.state;
  if (!move?.readyAt) return null;
  const hasArrived = logs.roster.some(({ logKey }) => logKey === move.to.logKey);
  const isStopped = move.sources.some((logKey) => {
    const source = logs.find(logKey);
    return source?.view && !ownHandover(source, move.to);
  });
  return isStopped && !hasArrived ? null : { from: move.from, to: move.to.url, readyAt: move.readyAt };
}

function recentProblem(logs: Logs, session: Session): Problem | undefined {
  const { spoiledCodeAt } = session.state;
  if (spoiledCodeAt && logs.now - spoiledCodeAt < CHEATING_NOTICE_SECONDS)
    return { code: "log-cheated", message: SPOILED_CODE };
  // With one log the user has seen the failure. The others are of a kind that a sync would have met again.
  const lapse = logs.sole ? undefined : logs.lapseOf(session);
  if (!lapse || !["log-cheated", "refused", "unreachable"].includes(lapse.code)) return undefined;
  return { code: lapse.code, message: `It failed a short while ago. ${lapse.message}` };
}

function alertsAt(logs: Logs, place: Place): Alert[] {
  const { url: log, former, session } = place;
  const { state, problem, deletesAt } = logStatusOf(logs, place);
  const name = `The ${former ? "former " : ""}log ${log}`;
  const unfinished = (message: string): Alert[] => [{ kind: "unfinished", log, message }];
  if (problem && state !== "failing") return unfinished(`${name} needs to catch up. ${problem.message}`);
  if (problem) {
    const lacks = session && logs.isBehind(session) ? " It also lacks a revocation." : "";
    const advice = former ? " If it will not come back, forget it." : "";
    return [
      {
        kind: "log-problem",
        log,
        code: problem.code,
        message: `${name} is failing. ${problem.message}${lacks}${advice}`,
      },
    ];
  }
  if (former)
    return deletesAt === null ? unfinished(`${name} still has its shares, and has not been asked to delete them.`) : [];
  if (!session || !isCopyingPaused(session)) return [];
  return unfinished(
    `This device has copied a great many entries to ${log}, and has paused. Check that they are yours before you catch up.`,
  );
}

function moveAlerts(logs: Logs): Alert[] {
  const { state, now } = logs;
  const { move } = state;
  const alerts = logs.joined.flatMap((session): Alert[] => {
    const handover = openHandover(logs, session);
    if (!handover || (handover.to === move?.to.logKey && handover.device === session.deviceId)) return [];
    const { url: log } = session.state.log;
    const who =
      handover.device === session.deviceId
        ? "This device, or a copy of it,"
        : (nameOf(state, handover.device) ?? "An unknown device");
    const when = new Date(handover.readyAt * 1000).toUTCString();
    const message = `${who} has asked ${log} to hand its shares to ${handover.url}, from ${when}. Object unless you are moving there.`;
    return [{ kind: "handover", log, message }];
  });
  const live = liveMove(logs);
  if (live && live.readyAt <= now) {
    alerts.push({
      kind: "move-ready",
      log: live.to,
      message: `The move from ${live.from} to ${live.to} can be finished now.`,
    });
  }
  for (const { seat, url } of logs.rumours) {
    const said = `A device says that ${url} has replaced ${logs.roster[seat - 1]?.url}.`;
    const advice =
      "If you did that, join the new log by its address: until then, what you add here may not reach your other devices.";
    alerts.push({ kind: "moved", log: url, message: `${said} ${advice}` });
  }
  return alerts;
}

function safeguardAlerts({ state: { members }, current, now }: Logs): Alert[] {
  return current.flatMap(({ state, sharing, view }): Alert[] => {
    if (!view || view.devices.some(({ addedAt }) => now - addedAt > SAFEGUARD_NOTICE_SECONDS)) return [];
    const before = members.filter((member) => member.sharing?.seat === sharing.seat && !member.unfinished);
    const lacking = new Set(before.flatMap(({ safeguards }) => safeguards));
    for (const safeguard of state.safeguards) lacking.delete(safeguard);
    const message = `Your ${[...lacking].join(" and ")} did not move to ${state.log.url}. Set them up again there.`;
    return lacking.size > 0 ? [{ kind: "safeguards", log: state.log.url, message }] : [];
  });
}

function entryAlerts({ state, current }: Logs): Alert[] {
  const live = (ids: readonly string[]) =>
    ids.flatMap((id) => (isRemoved(state.contents, id) ? [] : (entryOf(state.contents, id) ?? [])));
  const alerts = current.flatMap(({ state: { lostCodes, log } }): Alert[] => {
    const lost = live(lostCodes);
    const message = `${log.url} has lost its shares of the one-time codes for ${someSites(lost)}. Set them up again at their sites, and remove these.`;
    return lost.length > 0 ? [{ kind: "lost-codes", log: log.url, message }] : [];
  });
  const rivals = Object.values(state.rivals)
    .flat()
    .filter(({ id }) => !isRemoved(state.contents, id));
  if (rivals.length > 0) {
    const sites = someSites([...live(rivals.map(({ id }) => id)), ...rivals]);
    const message = `Someone with this vault's keys has given two logs different entries under one id: ${sites}. Revoke their device, and replace those entries.`;
    alerts.push({ kind: "conflicting-entries", message });
  }
  return alerts;
}
