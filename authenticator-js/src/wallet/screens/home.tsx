import { useState } from "preact/hooks";
import { isLive, isRenewable } from "../../credential/expiry";
import { itemsOf } from "../../signon/disclosure";
import type { HomeAnswer, HomeNotice, HomeView } from "../flows/ui";
import type { ReadyAccount } from "../storage/account";
import { DeviceTasks } from "./devices";
import { HistoryOffer } from "./history";
import { LockSection } from "./lock";
import { formatTime, message } from "./messages";
import { AccountBar, ItemText, Setting } from "./parts";
import { ReadableKey } from "./recovery-key";
import { Actions, type Question, Screen } from "./screen";
import { Sites } from "./sites";
import { Subscriptions } from "./subscriptions";

const WARNINGS: readonly HomeNotice[] = ["loginNeeded", "renewalFailed", "deviceRemoved", "secretChanged"];

export function Home({ view, answer, fail }: Question<HomeView, HomeAnswer> & { fail(error: unknown): void }) {
  const { account, others, provider, notice } = view;
  const isWarning = notice !== undefined && WARNINGS.includes(notice);
  // With nothing to go on to, "Continue" would be taken for the way out, and contact the provider.
  const isSettled = account && stateOf(account, view.now) === "valid" && !isWarning && !account.proposal?.sent;
  const renew = () => answer({ action: "renew" });
  const next = account ? "home.next.renew" : "home.next.setUp";
  const hint = [message(isSettled ? "home.renewEarly.hint" : next, { provider })];
  if (view.recentSignOn) hint.push([" ", ...message("home.recentSignOn")]);
  return (
    <Screen
      name="home"
      title={message(account ? "home.title" : "home.empty.title")}
      onContinue={() => isSettled || renew()}
    >
      {notice && (
        <p role="status" class={isWarning ? "notice warning" : "notice"}>
          {typeof notice === "string"
            ? message(`home.notice.${notice}`, { provider })
            : message("home.notice.codeAccepted", { code: notice.acceptedCode })}
        </p>
      )}
      {account?.proposal?.sent && <p class="notice warning">{message("home.unfinishedReplacement")}</p>}
      {account ? <Pass account={account} now={view.now} /> : <p>{message("home.empty.body", { provider })}</p>}
      {isSettled ? (
        <div class="actions">
          <p class="hint">{hint}</p>
          <button type="button" onClick={renew}>
            {message("home.renewEarly")}
          </button>
        </div>
      ) : (
        <Actions hint={hint} />
      )}
      <Subscriptions view={view} answer={answer} />
      {account?.credential.facts.audit && <HistoryOffer open={() => answer({ action: "history" })} />}
      {(account || view.sites.length > 0) && (
        <Sites sites={view.sites} forget={(origin) => answer({ action: "forget", origin })} />
      )}
      {account && <DeviceTasks choose={(action) => answer({ action, accountId: account.id })} />}
      <Settings view={view} fail={fail} />
      <LockSection isOn={view.hasLock} answer={answer} />
      {account && (
        <>
          <AccountBar account={account} others={others} answer={answer} />
          <RecoveryKey account={account} />
          <details>
            <summary>{message("home.remove")}</summary>
            <p>{message("home.remove.body", { account: account.name })}</p>
            <button type="button" class="danger" onClick={() => answer({ action: "remove", accountId: account.id })}>
              {message("home.remove.confirm")}
            </button>
          </details>
        </>
      )}
    </Screen>
  );
}

/** A box is ticked at once and stored a moment later, so the page says when it is safe to leave. */
function Settings({ view, fail }: { view: HomeView; fail(error: unknown): void }) {
  const [writes, setWrites] = useState({ begun: 0, ended: 0 });
  const save = (write: Promise<void>) => {
    setWrites((now) => ({ ...now, begun: now.begun + 1 }));
    write.then(() => setWrites((now) => ({ ...now, ended: now.ended + 1 })), fail);
  };
  return (
    <fieldset>
      <legend>{message("home.settings")}</legend>
      <Setting name="strict" checked={view.strict} onChange={(on) => save(view.setStrict(on))} />
      <Setting name="plainOidc" checked={view.plainOidc} onChange={(on) => save(view.setPlainOidc(on))} />
      <p role="status" class="hint">
        {writes.begun > 0 && writes.begun === writes.ended && message("home.settings.saved")}
      </p>
    </fieldset>
  );
}

function stateOf({ credential }: ReadyAccount, now: number): "valid" | "ending" | "expired" {
  const { expiry, schema } = credential.facts;
  if (credential.revoked || !isLive(expiry, schema.period, now)) return "expired";
  return isRenewable(expiry, schema.period, now) ? "ending" : "valid";
}

function Pass({ account, now }: { account: ReadyAccount; now: number }) {
  const { facts } = account.credential;
  const items = itemsOf(facts);
  const state = stateOf(account, now);
  return (
    <section class="pass" data-state={state}>
      <h2>{message("home.pass", { account: account.name })}</h2>
      <p class="validity">{message(`home.pass.${state}`, { time: formatTime(facts.expiry) })}</p>
      {items.length > 0 && (
        <ul>
          {items.map((item) => (
            <li key={item.attribute.name}>
              <ItemText item={item} />
            </li>
          ))}
        </ul>
      )}
      <p class="hint">{message("home.pass.hint", { provider: account.providerName })}</p>
    </section>
  );
}

/** Keeps the key out of the page until the user asks for it. */
function RecoveryKey({ account }: { account: ReadyAccount }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{message("home.showKey")}</summary>
      {open && <ReadableKey account={account} />}
    </details>
  );
}
