import type { History, HistoryEvent, LogHistory } from "../vault/reports";
import { failureIn } from "./failure";
import type { Result } from "./output";
import { revokeCommand } from "./remedies";
import { count, localTime, table } from "./text";

export interface Window {
  readonly since?: number;
  readonly limit?: number;
}

interface Suggestion {
  readonly reason: "copy" | "other-device";
  readonly device: string;
  readonly name: string | null;
  readonly records: number;
  readonly command: string;
}

const FLAGS = { "this-device": "", "other-device": "*", "no-device": "*", copy: "!!" };

export function timeline({ events, expired, logs, problem }: History, { since = 0, limit }: Window): Result {
  const shown = events.filter(({ time }) => time >= since).slice(limit ? -limit : 0);
  // A copy matters however narrow the window is.
  const suggestions = [...suggest(events, "copy"), ...suggest(shown, "other-device")];
  const hidden = events.length - shown.length;
  const seen = (...kinds: HistoryEvent["doneBy"][]) => shown.some(({ doneBy }) => kinds.includes(doneBy));
  const lines = [
    ...(shown.length > 0 ? eventTable(shown, logs) : ["No records."]),
    "",
    seen("other-device", "no-device") && "*   was not done on this device.",
    seen("copy") && "!!  was signed with this device's key, but not done here.",
    hidden > 0 && `Not shown: ${count(hidden, "earlier record")}.`,
    expired > 0 && `Past a log's retention before this device read them: ${count(expired, "record")}.`,
    ...logs.flatMap(verification),
    completeness(logs, !problem),
    ...suggestions.flatMap((suggestion) => ["", adviceOn(suggestion), `  ${suggestion.command}`]),
  ];
  return {
    json: { events: shown, hidden, expired, logs, complete: logs.every((log) => !log.problem), suggestions },
    lines: lines.filter((line) => typeof line === "string"),
    ...(problem && { failure: failureIn(problem) }),
  };
}

function eventTable(events: readonly HistoryEvent[], logs: readonly LogHistory[]): string[] {
  const heading = ["", "TIME", "WHAT", "DEVICE", "ADDRESS"];
  if (logs.length === 1) return table([heading, ...events.map(rowOf)]);
  const keptBy = ({ records }: HistoryEvent) =>
    logs.flatMap(({ url }, i) => (records.some(({ log }) => log === url) ? i + 1 : [])).join(",");
  return table([[...heading, "LOGS"], ...events.map((event) => [...rowOf(event), keptBy(event)])]);
}

function verification({ url, head, problem }: LogHistory, index: number, all: readonly LogHistory[]): string[] {
  const signed = `${count(head.size, "record")} up to ${localTime(head.time)}, root ${head.root}.`;
  const verified = problem ? "Last verified" : "Verified";
  if (all.length === 1) return head.size > 0 ? [`${verified} the log's signed head: ${signed}`] : [];
  return [
    `Log ${index + 1} is ${url}.${problem ? ` ${problem.message}` : ""}`,
    ...(head.size > 0 ? [`  ${verified} its signed head: ${signed}`] : []),
  ];
}

function completeness(logs: readonly LogHistory[], areEnough: boolean): string | false {
  const answered = logs.filter(({ problem }) => !problem).length;
  if (answered === logs.length && areEnough) return false;
  if (logs.length === 1) return "Anything newer is missing here, because it could not be verified.";
  return areEnough
    ? `${answered} of ${logs.length} logs answered. A login can be missing if any of those cheats: only a silent log may have its record.`
    : `This history may be INCOMPLETE: ${answered} of ${logs.length} logs answered, and the others could have served a login.`;
}

function rowOf({ doneBy, time, summary, username, device, address }: HistoryEvent): string[] {
  const name = device ? (device.name ?? `unknown ${device.id}`) : "-";
  return [
    FLAGS[doneBy].padEnd(2),
    localTime(time),
    username && !summary.includes(username) ? `${summary} (${username})` : summary,
    `${doneBy === "copy" ? "COPY of " : ""}${name}${device?.revoked ? " (revoked)" : ""}`,
    address || "-",
  ];
}

function suggest(events: readonly HistoryEvent[], reason: Suggestion["reason"]): Suggestion[] {
  const found = new Map<string, Suggestion>();
  for (const { doneBy, device } of events) {
    if (doneBy !== reason || !device || device.revoked) continue;
    const records = (found.get(device.id)?.records ?? 0) + 1;
    found.set(device.id, { reason, device: device.id, name: device.name, records, command: revokeCommand(device.id) });
  }
  return [...found.values()];
}

function adviceOn({ reason, name, records }: Suggestion): string {
  return reason === "copy"
    ? `A COPY of this device made ${count(records, "record")}. Cut it off, then change the passwords that it used:`
    : `${name ?? "An unknown device"} made ${count(records, "record")}. If that was not you:`;
}
