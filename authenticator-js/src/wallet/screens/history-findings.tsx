import type { HistoryAnswer, HistoryView } from "../flows/history-ui";
import { type Entry, isAlarming, originOf } from "../history/entries";
import { isRewrite, isSound } from "../history/verdict";
import { formatCount, formatTime, message } from "./messages";
import type { Question } from "./screen";

type Props = Question<HistoryView, HistoryAnswer>;

export function LogFaults({ view: { verdict, head }, answer }: Props) {
  if (isSound(verdict)) return null;
  const { unsigned, contradicted, missing, withheld } = verdict;
  const latest = missing.at(-1);
  return (
    <section class="notice danger" data-faults>
      <h2>{message("history.fault.title")}</h2>
      <ul>
        {unsigned && <li>{message("history.fault.unsigned")}</li>}
        {contradicted.length > 0 && <li>{message("history.fault.contradicted")}</li>}
        {latest && (
          <li>
            {message("history.fault.missing", { count: formatCount(missing.length), time: formatTime(latest.time) })}
          </li>
        )}
        {withheld > 0 && <li>{message("history.fault.withheld", { count: formatCount(withheld) })}</li>}
      </ul>
      <p>{message(isRewrite(verdict) ? "history.fault.restored" : "history.fault.report")}</p>
      {contradicted.length > 0 && (
        <details>
          <summary>{message("history.fault.evidence")}</summary>
          <code class="evidence">{JSON.stringify({ earlier: contradicted[0], now: head })}</code>
        </details>
      )}
      {isRewrite(verdict) && (
        <div class="tasks">
          <button type="button" onClick={() => answer("accept")}>
            {message("history.fault.accept")}
          </button>
        </div>
      )}
    </section>
  );
}

/** What is `fresh`, that is, flagged and not yet checked, and what to do about it. */
export function Findings(props: Props & { fresh: readonly Entry[]; usedHere: ReadonlySet<string> }) {
  const { view, fresh, usedHere, answer } = props;
  if (fresh.length === 0) return null;
  const signOns = fresh.filter((entry) => entry.kind === "signOn");
  const newSites = new Set(signOns.map(originOf).filter((origin) => origin && !usedHere.has(origin)));
  const counts = {
    copy: signOns.filter(({ maker }) => maker === "copy").length,
    disguised: signOns.filter(({ maker }) => maker === "disguised").length,
    otherDevice: signOns.filter(({ maker }) => maker === "otherDevice").length,
    newSite: newSites.size,
    unopened: fresh.filter((one) => one.kind === "unreadable" || ("opened" in one && !originOf(one))).length,
    asked: fresh.filter(({ kind }) => kind === "asked").length,
    opened: fresh.filter(({ kind }) => kind === "opened").length,
  };
  const alarmed = fresh.some(isAlarming);
  const { expiry, revocable } = view.account.credential.facts;
  return (
    <section class={alarmed ? "notice danger" : "notice warning"} data-findings={alarmed ? "alarm" : "check"}>
      <h2>{message(alarmed ? "history.alarm.title" : "history.check.title")}</h2>
      <ul>
        {(Object.keys(counts) as (keyof typeof counts)[])
          .filter((name) => counts[name] > 0)
          .map((name) => (
            <li key={name}>{message(`history.found.${name}`, { count: formatCount(counts[name]) })}</li>
          ))}
      </ul>
      {signOns.length > 0 && (
        <>
          <p>
            {message(alarmed ? "history.alarm.advice" : "history.check.advice")}{" "}
            {!revocable && message("history.unrevocable", { time: formatTime(expiry) })}
          </p>
          <div class="tasks">
            <button type="button" class={alarmed ? "primary" : undefined} onClick={() => answer("replaceSecret")}>
              {message("devices.task.replaceSecret")}
            </button>
            <button type="button" onClick={() => answer("devices")}>
              {message("devices.task.devices")}
            </button>
          </div>
        </>
      )}
      {isSound(view.verdict) && view.skipped === 0 && (
        <button type="button" class="link" onClick={() => answer("reviewed")}>
          {message("history.reviewed")}
        </button>
      )}
    </section>
  );
}
