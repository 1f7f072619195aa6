import type {
  NotEntitledAnswer,
  SeatConsentAnswer,
  SeatInUseAnswer,
  SeatInUseView,
  SeatOfferView,
} from "../flows/seat-ports";
import { AuditNotice } from "./audit-notice";
import { formatDuration, formatMoment, message } from "./messages";
import { AccountBar, Facts, Origin } from "./parts";
import { Actions, type Question, Screen } from "./screen";

export function SeatConsent({ view, answer }: Question<SeatOfferView, SeatConsentAnswer>) {
  const { service, account, others, strict } = view;
  const provider = account.providerName;
  return (
    <Screen
      name="seat-consent"
      title={[message("seat.consent.title"), " ", <Origin key="origin" origin={service.origin} />]}
      onContinue={(fields) => answer({ action: "logIn", ahead: fields.has("ahead") })}
    >
      <Facts kind="shared" title={message("seat.learns")}>
        <li>{message("seat.learns.subscriber", { provider })}</li>
        <li>
          {message("seat.learns.session")}{" "}
          <span class="hint">{message("seat.learns.session.hint", { duration: formatDuration(service.chain) })}</span>
        </li>
      </Facts>
      <Facts kind="hidden" title={message("consent.notLearns")}>
        <li>{message("seat.notLearns.who")}</li>
        <li>{message("seat.notLearns.end")}</li>
        <li>{message("seat.notLearns.sessions")}</li>
      </Facts>
      {service.server === "realm" ? (
        <p class="notice warning">
          {message("seat.providerSees", { provider })} {strict && message("seat.providerSees.strict")}
        </p>
      ) : (
        <p class="notice">{message("consent.providerNotTold", { provider })}</p>
      )}
      <AuditNotice terms={account.credential.facts.audit} />
      {service.run > 0 && (
        <label class="option">
          <input type="checkbox" name="ahead" />
          <span>
            {message("seat.ahead", { duration: formatDuration(service.run * service.epoch) })}{" "}
            <span class="hint">{message("seat.ahead.hint")}</span>
          </span>
        </label>
      )}
      <Actions hint={message("seat.consent.next")} onCancel={() => answer({ action: "cancel" })} />
      <AccountBar account={account} others={others} answer={answer} />
    </Screen>
  );
}

export function SeatNotEntitled({ view, answer }: Question<SeatOfferView, NotEntitledAnswer>) {
  const { service, account, others } = view;
  return (
    <Screen
      name="seat-not-entitled"
      title={message("seat.notEntitled.title")}
      onContinue={() => answer({ action: "cancel" })}
    >
      <p>{message("seat.notEntitled.body", { origin: service.origin, provider: account.providerName })}</p>
      <button type="button" onClick={() => answer({ action: "renew" })}>
        {message("seat.notEntitled.renew")}
      </button>
      <Actions hint={message("error.next.home")} />
      <AccountBar account={account} others={others} answer={answer} />
    </Screen>
  );
}

export function SeatInUse({
  view: { service, freeAt, byThisBrowser },
  answer,
}: Question<SeatInUseView, SeatInUseAnswer>) {
  const holder = byThisBrowser ? "here" : "elsewhere";
  return (
    <Screen name="seat-in-use" title={message("seat.inUse.title")} onContinue={() => answer("again")}>
      <p>{message(`seat.inUse.${holder}`, { origin: service.origin, time: <Moment time={freeAt} /> })}</p>
      {service.seats > 1 && <p class="notice warning">{message(`seat.inUse.${holder}.other`)}</p>}
      <div class="actions">
        <button type="submit" class="primary">
          {message("seat.inUse.again")}
        </button>
        {service.seats > 1 && (
          <button type="button" onClick={() => answer("otherSeat")}>
            {message("seat.inUse.other")}
          </button>
        )}
        <button type="button" onClick={() => answer("cancel")}>
          {message("action.cancel")}
        </button>
      </div>
    </Screen>
  );
}

export function Moment({ time }: { time: number }) {
  return <time dateTime={new Date(time * 1000).toISOString()}>{formatMoment(time)}</time>;
}
