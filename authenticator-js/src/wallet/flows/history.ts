import { Archive } from "../../audit/archive";
import { openStored } from "../../credential/credential";
import { isLive } from "../../credential/expiry";
import { deviceAnchorBase } from "../../credential/holder";
import { MESSAGE } from "../../credential/layout";
import { at } from "../../encoding/lists";
import { Scalar } from "../../groups/scalar";
import { causeOf, Failure, isLogFault } from "../failure";
import { type Entry, entriesOf, isAlarming, originOf, type SignOnEntry } from "../history/entries";
import { isRewrite, isSound, judge, settled } from "../history/verdict";
import type { ReadyAccount } from "../storage/account";
import type { Environment } from "./environment";
import type { HistoryAnswer, Opening } from "./history-ui";
import { Live, meanwhile } from "./live";
import { LogVisit } from "./log-visit";
import { readTrail, withOversized } from "./trail-reading";

/** Few enough to open between two frames or so. */
const BATCH = 20;
/** Past so many records, which fill the first pages, the screen is redrawn only once for as many. */
const REDRAW_EVERY = 200;

export type HistoryExit = Exclude<HistoryAnswer, "reviewed" | "accept">;

/** Shows the account's audit trail, with no word to Keycloak. It stores no site's name. */
export async function showHistory(env: Environment, account: ReadyAccount): Promise<HistoryExit> {
  for (;;) {
    try {
      return await readAndShow(env, account);
    } catch (error) {
      const cause = causeOf(error);
      if (!isLogFault(cause)) throw error;
      if ((await env.ui.error({ cause, aboutHistory: true, cancelsToHome: true })) !== "continue") return "home";
    }
  }
}

async function readAndShow(env: Environment, account: ReadyAccount): Promise<HistoryExit> {
  const credential = openStored(account.credential);
  const { expiry, schema } = credential.facts;
  if (!isLive(expiry, schema.period, env.now())) throw new Failure("logPass");
  const log = new LogVisit(env, account.id, credential);
  const before = await log.memory();
  const reading = await readTrail(env, log);
  const { head, records, skipped } = reading;
  let verdict = judge(reading, before);
  const settle = () => log.remember((memory) => settled(memory, before, reading, verdict));

  const deviceBase = deviceAnchorBase({ realm: schema.realm, id: at(credential.messages, MESSAGE.holder) }).encode();
  // With the marks as they are now, which include those of another tab's sign-on during the reading.
  const entries = entriesOf(records, await log.memory(), { device: log.device, deviceBase }, skipped);
  // A head too large to check is kept too, so that a log which only claims that size is caught when it goes back.
  if (skipped > 0) await log.remember((memory) => withOversized(memory, head));
  else if (isSound(verdict)) await settle();
  const { opening, openMore } = await startOpening(env, account, entries);

  for (let reviewed = isRewrite(verdict) || verdict.unsigned ? 0 : before.reviewed; ; ) {
    const view = {
      account,
      entries,
      removed: records.length - entries.length,
      skipped,
      reviewed,
      head,
      verdict,
      opening,
    };
    const answer = await meanwhile(env.ui.history(view), () => env.sleep(0).then(openMore));
    if (answer === "accept") {
      if (!isRewrite(verdict)) continue;
      await settle();
      verdict = { ...verdict, contradicted: [], missing: [] };
    } else if (answer === "reviewed") {
      if (!isSound(verdict) || skipped > 0) continue;
      reviewed = head.size;
      await log.remember((memory) => ({ ...memory, reviewed: head.size }));
    } else return answer;
  }
}

/** Opens the first records now, and the others as `openMore` is called. Those of a copied wallet come first. */
async function startOpening(env: Environment, account: ReadyAccount, entries: readonly Entry[]) {
  const secrets = [account.secret, ...account.formerSecrets].map(({ value }) => Scalar.decode(value));
  const archive = new Archive(account.credential.facts.schema.realm, secrets);
  const signOns = entries.filter((entry): entry is SignOnEntry => entry.kind === "signOn");
  const waiting = [...signOns.filter(isAlarming), ...signOns.filter((entry) => !isAlarming(entry))];
  const listed = (await env.store.sites()).filter(({ signIns }) => signIns.some((one) => one.accountId === account.id));
  const usedHere = new Set(listed.map(({ origin }) => origin));
  const opening = new Live<Opening>({ left: waiting.length, usedHere });

  async function openMore(): Promise<boolean> {
    for (const entry of waiting.splice(0, BATCH)) {
      entry.opened = await archive.open(entry);
      const origin = originOf(entry);
      if (origin && entry.maker === "here") usedHere.add(origin);
    }
    const done = signOns.length - waiting.length;
    if (done < REDRAW_EVERY || done % REDRAW_EVERY === 0 || waiting.length === 0)
      opening.set({ left: waiting.length, usedHere });
    return waiting.length > 0;
  }

  await openMore();
  return { opening, openMore };
}
