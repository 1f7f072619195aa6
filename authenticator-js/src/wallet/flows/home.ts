import { isRenewable } from "../../credential/expiry";
import type { Prompt } from "../provider/login";
import { stateOf } from "../storage/seat-record";
import { seenBy } from "../storage/site-record";
import type { Errand } from "../storage/tab-state";
import { type Environment, leaveForLogin, providerName } from "./environment";
import { heldSeats } from "./held-seats";
import { showHistory } from "./history";
import { addLock, removeLock } from "./lock";
import { showSeat } from "./seat-keeper";
import { whileKeepingSeats } from "./seat-keeping";
import { openGates, showTransitPass } from "./transit-pass";
import type { HomeAnswer, HomeNotice } from "./ui";

const POLL_SECONDS = 15;
const LONGEST_RETRY_SECONDS = 3600;

/** The wallet without a request. Resolves when the page leaves for Keycloak. */
export async function home(env: Environment, firstNotice: HomeNotice | undefined): Promise<void> {
  const { store } = env;
  for (let notice = firstNotice; ; ) {
    const chosen = await whileKeepingSeats(env, awaitAnswer(env, notice));
    const answer = chosen.action === "history" ? await whileKeepingSeats(env, afterHistory(env)) : chosen;
    notice = undefined;
    switch (answer?.action) {
      case "renew":
        return logIn(env, undefined);
      case "otherAccount":
        return logIn(env, "login");
      case "renewQuietly":
        try {
          return await logIn(env, "none");
        } catch {
          notice = "renewalFailed";
        }
        break;
      case "devices":
      case "addDevice":
        return logIn(env, undefined, { task: answer.action, accountId: answer.accountId });
      case "replaceSecret":
        if ((await env.ui.replaceSecret({ kind: "replace" })) === "cancel") break;
        return logIn(env, "login", { task: answer.action, accountId: answer.accountId });
      case "switch":
        await store.updateSettings(() => ({ currentAccount: answer.accountId }));
        break;
      case "seat":
        await showSeat(env, answer.session);
        break;
      case "transitPass":
        await whileKeepingSeats(env, showTransitPass(env, answer.service));
        break;
      case "addLock":
        notice = await addLock(env);
        break;
      case "removeLock":
        notice = await removeLock(env);
        break;
      case "forget":
        await store.forgetSites(answer.origin);
        notice = "forgotten";
        break;
      case "remove":
        await store.removeAccount(answer.accountId);
        notice = "removed";
    }
  }
}

/** What the user wants done about their history, if anything. */
async function afterHistory(env: Environment): Promise<HomeAnswer | undefined> {
  const [account] = await env.store.readyAccounts();
  if (!account?.credential.facts.audit) return undefined;
  const action = await showHistory(env, account);
  return action === "home" ? undefined : { action, accountId: account.id };
}

async function awaitAnswer(env: Environment, notice?: HomeNotice): Promise<HomeAnswer | { action: "renewQuietly" }> {
  const { store, ui } = env;
  const [[account, ...others], { strict, plainOidc = false, quietUntil }, sites, held] = await Promise.all([
    store.readyAccounts(),
    store.settings(),
    store.sites(),
    heldSeats(env),
  ]);
  const answer = ui.home({
    provider: providerName(env, account),
    account,
    others,
    now: env.now(),
    sites: sites.flatMap((site) => seenBy(site, account?.id)),
    seats: held.map(({ seat }) => seat).filter((seat) => stateOf(seat, env.now()) !== "lapsed"),
    gates: account ? openGates(account, env.now()) : [],
    strict,
    plainOidc,
    hasLock: store.lock.isOn,
    recentSignOn: env.now() < quietUntil,
    notice,
    setStrict: (value) => store.updateSettings(() => ({ strict: value })),
    setPlainOidc: (value) => store.updateSettings(() => ({ plainOidc: value })),
  });
  // Keycloak has just said that it needs the user, so asking it again is pointless.
  if (notice === "loginNeeded" || notice === "deviceRemoved" || notice === "secretChanged") return answer;
  while (!(await claimRenewal(env))) {
    const given = await Promise.race([answer, env.sleep(POLL_SECONDS)]);
    if (given) return given;
  }
  return { action: "renewQuietly" };
}

/** Whether to renew now. It reads the store afresh, because another tab may have seen a sign-on or renewed. */
async function claimRenewal({ store, now }: Environment): Promise<boolean> {
  const [account] = await store.readyAccounts();
  if (!account) return false;
  const { expiry, schema } = account.credential.facts;
  if (!isRenewable(expiry, schema.period, now())) return false;

  let claimed = false;
  await store.updateSettings(({ quietUntil, retryAfter }) => {
    claimed = now() >= Math.max(quietUntil, retryAfter);
    return claimed ? { retryAfter: now() + Math.min(schema.period, LONGEST_RETRY_SECONDS) } : {};
  });
  return claimed;
}

async function logIn(env: Environment, prompt: Prompt, errand?: Errand): Promise<void> {
  // If Keycloak is down, the wallet can say so now; after navigating, only the browser's error page could.
  await env.api.metadata(env.now());
  await leaveForLogin(env, prompt, errand);
}
