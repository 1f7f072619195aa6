import { Fragment } from "preact";
import type { Disclosure, Item } from "../../signon/disclosure";
import { identityIn } from "../../signon/request";
import type { ConsentAnswer, ConsentView } from "../flows/ui";
import { AuditNotice } from "./audit-notice";
import { ChangedConditions, ConditionItems } from "./conditions";
import { DeviceItem, MatchingCode, MOVE_FIELD, MoveOffer } from "./consent-extras";
import { EscrowNotice } from "./escrow";
import { formatTime, message, text } from "./messages";
import { AccountBar, Facts, ItemText, Origin } from "./parts";
import { FallbackOffer } from "./plain-oidc";
import { Actions, type Question, Screen } from "./screen";

export function Consent({ view, answer }: Question<ConsentView, ConsentAnswer>) {
  const { request, disclosure, account, others, renewable } = view;
  const provider = account.providerName;
  const identity = identityIn(request);
  const title = [
    message(request.device?.parent ? "twoDevices.title" : `consent.${identity}.title`),
    " ",
    <Origin key="origin" origin={request.origin} />,
  ];
  return (
    <Screen
      name="consent"
      title={title}
      onContinue={(fields) => answer({ action: "share", chosen: [...fields.keys()], move: fields.has(MOVE_FIELD) })}
    >
      {view.overtaken && <p class="notice">{message("consent.askedAgain")}</p>}
      <MatchingCode request={request} />
      <ChangedConditions view={view} />
      <MoveOffer view={view} />
      <Facts kind="shared" title={message("consent.learns")}>
        <li>
          {message(`consent.${identity}`, { provider })}{" "}
          <span class="hint">{message(`consent.${identity}.hint`, { provider })}</span>
        </li>
        <DeviceItem request={request} />
        <ConditionItems conditions={disclosure.conditions} provider={provider} />
        {disclosure.implied.map((item) => (
          <li key={item.attribute.name}>
            <ItemText item={item} /> <span class="hint">{message("consent.implied")}</span>
          </li>
        ))}
        {disclosure.required.map((item) => (
          <li key={item.attribute.name}>
            <ItemText item={item} />
          </li>
        ))}
      </Facts>
      {disclosure.optional.length > 0 && (
        <fieldset>
          <legend>{message("consent.optional")}</legend>
          {disclosure.optional.map((item) => (
            <label key={item.attribute.name} class="option">
              <input
                type="checkbox"
                name={item.attribute.name}
                defaultChecked={view.overtaken?.chosen.includes(item.attribute.name)}
              />
              <span>
                <ItemText item={item} />
                {staysHiddenUnticked(disclosure, item) && (
                  <span class="hint">{message("consent.optional.tested")}</span>
                )}
              </span>
            </label>
          ))}
        </fieldset>
      )}
      <Facts kind="hidden" title={message("consent.notLearns")}>
        {disclosure.tested
          .filter((item) => !isListed(disclosure, item))
          .map(({ attribute: { name, label } }) => (
            <li key={name}>{message("consent.notLearns.value", { label })}</li>
          ))}
        {disclosure.unasked.length > 0 && (
          <li>
            {message("consent.notLearns.unasked")}{" "}
            <span class="hint">
              {disclosure.unasked.map(({ attribute }, index) => (
                <Fragment key={attribute.name}>
                  {index > 0 && text("app.listSeparator")}
                  <bdi>{attribute.label}</bdi>
                </Fragment>
              ))}
            </span>
          </li>
        )}
        {!request.links && !asksForAccountName(view) && <li>{message("consent.notLearns.account")}</li>}
        <li>{message("consent.notLearns.sites")}</li>
      </Facts>
      <p class="notice">{message("consent.providerNotTold", { provider })}</p>
      <AuditNotice terms={view.audit} />
      <EscrowNotice committee={view.committee} provider={provider} />
      <Actions onCancel={() => answer({ action: "decline" })} />
      <FallbackOffer fallback={view.fallback} onChoose={() => answer({ action: "fallback" })} />
      <AccountBar account={account} others={others} answer={answer} />
      {renewable && (
        <p class="hint">
          {message("consent.renewLater", { time: formatTime(account.credential.facts.expiry), wallet: location.href })}
        </p>
      )}
    </Screen>
  );
}

function staysHiddenUnticked(disclosure: Disclosure, item: Item): boolean {
  const isTested = disclosure.conditions.some(({ attribute }) => attribute === item.attribute);
  return isTested && !disclosure.implied.includes(item) && !isListed(disclosure, item);
}

/** A list hides nothing if its other values are decoys, which the wallet cannot tell. */
function isListed({ conditions }: Disclosure, item: Item): boolean {
  return conditions.some(({ attribute, predicate }) => attribute === item.attribute && predicate.kind === "one-of");
}

/** Many realms use the e-mail address as the account name, and the screen must not promise to hide what it shares. */
function asksForAccountName({ disclosure, account }: ConsentView): boolean {
  const asked = [...disclosure.required, ...disclosure.optional, ...disclosure.implied, ...disclosure.tested];
  return asked.some(({ value }) => value.toLowerCase() === account.name.toLowerCase());
}
