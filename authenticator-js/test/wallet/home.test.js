import { beforeEach, expect, test } from "vitest";
import { expiryAt } from "../../src/credential/expiry";
import { startQuietTime } from "../../src/wallet/flows/quiet-time";
import { FakeBrowser, inTurn, never, STOP } from "../support/browser";
import { PERIOD } from "../support/fixtures";
import { FakeKeycloak } from "../support/keycloak";

let keycloak;
let browser;

beforeEach(async () => {
  keycloak = new FakeKeycloak();
  browser = await FakeBrowser.open(keycloak);
});

/** Opens home and touches nothing. `waits` run in turn, each time that the wallet idles. */
const leaveOpen = (...waits) => browser.visit({ home: never, sleep: inTurn(...waits) });
const pass = (seconds) => () => Object.assign(keycloak, { now: keycloak.now + seconds });

async function enrolAndAge() {
  await browser.signOn();
  Object.assign(keycloak, { now: keycloak.now + PERIOD, log: [] });
}

test("Continue sets the wallet up", async () => {
  const { screens, views } = await browser.visit({ home: inTurn({ action: "renew" }) });
  expect(screens).toEqual(["home", "saveRecoveryKey", "home"]);
  expect(views.home).toMatchObject({ notice: "renewed", account: { name: "adult" }, recentSignOn: false });
});

test("a user's name cannot reverse the wallet's words after it", async () => {
  keycloak.user = "ada\u2069\u202e";
  const { views } = await browser.visit({ home: inTurn({ action: "renew" }) });
  expect(views.home.account.name).toBe("ada\ufffd\ufffd");
});

test("an empty or fresh wallet contacts nobody", async () => {
  await leaveOpen(pass(PERIOD));
  expect(keycloak.log).toEqual([]);
  await browser.signOn();
  keycloak.log = [];
  await leaveOpen(pass(3600));
  expect(keycloak.log).toEqual([]);
});

test("a wallet left open renews once when its last period begins", async () => {
  await browser.signOn();
  const { logins, views } = await leaveOpen(pass(PERIOD));
  expect(logins).toMatchObject([{ prompt: "none" }]);
  expect(views.home.account.credential.facts.expiry).toBe(expiryAt(keycloak.now, PERIOD));
});

test.for([
  ["a sign-on", () => browser.signOn()],
  ["a slow answer", () => browser.signOn({ consent: () => pass(3000)() && { action: "decline" } })],
  ["an unanswered request", () => browser.signOn({ consent: () => STOP })],
  ["a malformed request", () => browser.visit({}, "AQ")],
])("%s holds renewal back for 10 to 30 minutes", async ([, event]) => {
  await enrolAndAge();
  await event();
  expect((await leaveOpen(pass(599))).views.home.recentSignOn).toBe(true);
  expect(keycloak.log).toEqual([]);
  expect((await leaveOpen(pass(1201))).logins).toHaveLength(1);
});

test("the quiet time is random and never shrinks", async () => {
  const ends = [];
  for (const draw of [0, 1200, 5]) {
    await startQuietTime({ store: browser.store, now: () => 0, random: () => Uint8Array.of(0, 0, draw >> 8, draw) });
    ends.push((await browser.store.settings()).quietUntil);
  }
  expect(ends).toEqual([600, 1800, 1800]);
});

test.for([
  ["no session", () => ({ user: null })],
  ["someone else's session", () => ({ user: "minor" })],
  ["no pin", () => ({ pins: new Map() })],
])("with %s at Keycloak, it says so and changes nothing", async ([, change]) => {
  await enrolAndAge();
  const before = await browser.store.readyAccounts();
  Object.assign(keycloak, change());
  const { logins, views } = await browser.visit({ home: inTurn(never) });
  expect([logins.length, views.home.notice]).toEqual([1, "loginNeeded"]);
  expect(await browser.store.readyAccounts()).toEqual(before);
  expect((await leaveOpen()).logins).toEqual([]);
});

test("an automatic renewal never switches to another stored account", async () => {
  await browser.signOn();
  keycloak.user = "minor";
  await browser.signOn({ consent: inTurn({ action: "otherAccount" }) });
  Object.assign(keycloak, { user: "adult", now: keycloak.now + PERIOD });
  const { views } = await browser.visit({ home: inTurn(never) });
  expect(views.home).toMatchObject({ notice: "loginNeeded", account: { name: "minor" }, others: [{ name: "adult" }] });
});

test("a clock that runs ahead across a boundary does not cause a redirect loop", async () => {
  await browser.signOn();
  keycloak.now = expiryAt(keycloak.now, PERIOD) - PERIOD - 10;
  browser.clockError = 20;
  expect((await leaveOpen()).logins).toHaveLength(1);
});

test("with Keycloak down it stays on the page, and tries again later", async () => {
  await enrolAndAge();
  keycloak.down = true;
  expect(await leaveOpen()).toMatchObject({ logins: [], views: { home: { notice: "renewalFailed" } } });
  keycloak.down = false;
  expect((await leaveOpen(pass(3600))).views.home.notice).toBe("renewed");
});

test("removing an account deletes its secret and keeps the settings", async () => {
  const { id } = (await browser.signOn()).views.consent.account;
  const remove = ({ setStrict }) => setStrict(true).then(() => ({ action: "remove", accountId: id }));
  const { views } = await browser.visit({ home: inTurn(remove) });
  expect(views.home).toMatchObject({ account: undefined, notice: "removed", strict: true });
  expect(await browser.store.account(id)).toBeUndefined();
});
