import { useState } from "preact/hooks";
import type { HistoryAnswer, HistoryView } from "../flows/history-ui";
import { isFlagged, isRoutine } from "../history/entries";
import { isSound } from "../history/verdict";
import { Findings, LogFaults } from "./history-findings";
import { HistoryRow } from "./history-row";
import { formatCount, message } from "./messages";
import { type Question, Screen } from "./screen";
import { useLive } from "./use-live";

const PAGE = 50;

/** The part of the home page that leads here. */
export function HistoryOffer({ open }: { open(): void }) {
  return (
    <section>
      <h2>{message("history.offer.title")}</h2>
      <p class="hint">{message("history.offer.hint")}</p>
      <div class="tasks">
        <button type="button" onClick={open}>
          {message("history.offer")}
        </button>
      </div>
    </section>
  );
}

export function ReadingHistory({ read, size }: { read: number; size: number }) {
  return (
    <main data-screen="working" aria-busy="true">
      <h1>{message("history.reading", { read: formatCount(read), size: formatCount(size) })}</h1>
    </main>
  );
}

function Filter({
  name,
  checked,
  set,
}: {
  name: "onlyFlagged" | "onlyUnusual";
  checked: boolean;
  set(on: boolean): void;
}) {
  return (
    <label class="option">
      <input type="checkbox" name={name} checked={checked} onChange={(event) => set(event.currentTarget.checked)} />
      <span>{message(`history.${name}`)}</span>
    </label>
  );
}

export function History({ view, answer }: Question<HistoryView, HistoryAnswer>) {
  const { account, entries, removed, skipped, verdict } = view;
  const { left, usedHere } = useLive(view.opening);
  const [onlyFlagged, setOnlyFlagged] = useState(false);
  const [onlyUnusual, setOnlyUnusual] = useState(false);
  const [limit, setLimit] = useState(PAGE);
  const flagged = entries.filter(isFlagged);
  const unusual = flagged.filter((entry) => !isRoutine(entry, usedHere));
  const narrowed = onlyUnusual ? unusual : flagged;
  const listed = onlyFlagged ? narrowed : entries;
  const fresh = flagged.filter(({ index }) => index >= view.reviewed);
  return (
    <Screen name="history" state={left > 0 ? "opening" : "open"} title={message("history.title")}>
      <button type="button" class="link" onClick={() => answer("home")}>
        {message("history.back")}
      </button>
      <LogFaults view={view} answer={answer} />
      {skipped > 0 && <p class="notice danger">{message("history.tooLong", { count: formatCount(skipped) })}</p>}
      <Findings view={view} fresh={fresh} usedHere={usedHere} answer={answer} />
      <p class="hint">
        {message(entries.length > 0 ? "history.body" : "history.none", { account: account.name })}{" "}
        {left > 0 && message("history.opening", { count: formatCount(left) })}
      </p>
      {flagged.length > 0 && <Filter name="onlyFlagged" checked={onlyFlagged} set={setOnlyFlagged} />}
      {onlyFlagged && unusual.length < flagged.length && (
        <Filter name="onlyUnusual" checked={onlyUnusual} set={setOnlyUnusual} />
      )}
      {listed.length > 0 && (
        <ol class="history">
          {listed.slice(0, limit).map((entry) => (
            <HistoryRow key={entry.index} entry={entry} account={account} usedHere={usedHere} />
          ))}
        </ol>
      )}
      {listed.length > limit && (
        <button type="button" onClick={() => setLimit(2 * limit)}>
          {message("history.more", { count: formatCount(listed.length - limit) })}
        </button>
      )}
      {isSound(verdict) && skipped === 0 && (
        <p class="hint" data-sound>
          {message("history.sound")} {removed > 0 && message("history.removed", { count: formatCount(removed) })}
        </p>
      )}
    </Screen>
  );
}
