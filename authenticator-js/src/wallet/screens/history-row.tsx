import { formatAddress } from "../../audit/trail-record";
import { type Entry, isAlarming, originOf, type SignOnEntry } from "../history/entries";
import type { Account } from "../storage/account";
import { shortId } from "./devices";
import { formatTime, message } from "./messages";
import { Moment } from "./seat-offer";

interface RowProps<E extends Entry> {
  readonly entry: E;
  readonly account: Account;
  readonly usedHere: ReadonlySet<string>;
}

export function HistoryRow({ entry, ...context }: RowProps<Entry>) {
  if (entry.kind === "signOn") return <SignOnRow entry={entry} {...context} />;
  const moment = (
    <span class="hint">
      <Moment time={entry.time} />
    </span>
  );
  return (
    <li data-kind={entry.kind}>
      {entry.kind === "unreadable" ? (
        <>
          <strong>{message("history.unreadable")}</strong>
          {moment}
        </>
      ) : (
        <>
          <strong>{message(`history.${entry.kind}`, { auditor: entry.auditor })}</strong>
          {moment}
          <span class="hint">
            {message("history.range", { from: formatTime(entry.from), to: formatTime(entry.to) })}{" "}
            {entry.kind === "opened" && message("history.approvedBy", { names: entry.approvedBy })}
          </span>
        </>
      )}
    </li>
  );
}

function SignOnRow({ entry, account, usedHere }: RowProps<SignOnEntry>) {
  const { maker, opened, time, device } = entry;
  const origin = originOf(entry);
  const address = formatAddress(entry.address);
  const name = account.deviceNames?.find(({ id }) => id === device)?.name;
  const isElsewhere = maker !== "here" && maker !== "forgotten";
  const isNew = isElsewhere && origin !== undefined && !usedHere.has(origin);
  return (
    <li data-kind="sign-on" data-maker={maker} data-origin={origin}>
      <strong>
        {origin ? (
          <bdi dir="ltr">{origin}</bdi>
        ) : (
          message(`history.site.${typeof opened === "string" ? opened : "waiting"}`)
        )}
      </strong>
      <span class="hint">
        <Moment time={time} />
        {address && message("history.from", { address })}
      </span>
      <span class="badges">
        <span class={isAlarming(entry) ? "badge danger" : isElsewhere ? "badge warning" : "badge"}>
          {maker === "otherDevice" && name
            ? message("history.maker.named", { name, id: shortId(device) })
            : message(`history.maker.${maker}`, { id: shortId(device) })}
        </span>
        {isNew && <span class="badge warning">{message("history.newSite")}</span>}
      </span>
    </li>
  );
}
