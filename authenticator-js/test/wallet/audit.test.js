import { beforeEach, expect, test } from "vitest";
import { toUtf8 } from "../../src/encoding/bytes";
import { G1 } from "../../src/groups/points";
import { Scalar } from "../../src/groups/scalar";
import { FakeBrowser, inTurn, never, STOP } from "../support/browser";
import { NOW, predicate, VALUES } from "../support/fixtures";
import { TestIssuer } from "../support/issuer";
import { FakeKeycloak } from "../support/keycloak";
import { FakeService, MUSIC } from "../support/service";
import { AUDITORS, FakeTrailLog, problem } from "../support/trail-log";

const issuer = new TestIssuer();
const SHARE = { action: "share", chosen: [] };

let keycloak;
let log;
let browser;

async function setUp(terms = {}) {
  keycloak = new FakeKeycloak(issuer, VALUES.with(3, "true"));
  log = new FakeTrailLog(keycloak);
  const service = new FakeService(keycloak, { ...MUSIC, ...terms });
  browser = Object.assign(await FakeBrowser.open(keycloak), { log, service });
  await browser.visit({ home: inTurn({ action: "renew" }) });
  keycloak.log = [];
  return service;
}

const signOn = (user, request) => browser.signOn(user, { audit: log.terms, ...request });
const arrive = (user = {}) => browser.visit(user, undefined, { invitation: browser.service.invitation() });

beforeEach(() => setUp());

test("a sign-on takes one bare request to the log, after the click, and none to Keycloak", async () => {
  keycloak.down = true;
  const consent = ({ audit }) => {
    expect([audit, log.calls]).toEqual([log.terms, []]);
    return SHARE;
  };
  const { subject, screens } = await signOn({ consent });

  expect([typeof subject, screens, keycloak.log]).toEqual(["string", ["consent"], []]);
  expect(log.calls).toMatchObject([
    {
      url: "https://log.example/v1/audit/deposits",
      credentials: "omit",
      referrerPolicy: "no-referrer",
      redirect: "error",
    },
  ]);
  expect(log.calls[0].headers).toBeUndefined();
});

test("the log gets as many bytes whatever the site is and asks, and never its name or nonce", async () => {
  const long = `https://${"a".repeat(60)}.${"b".repeat(60)}.example:8443`;
  await signOn({}, { origin: "https://a.io", pseudonymous: false });
  await signOn(
    {},
    { origin: long, claims: { membership: true }, predicates: [predicate("one-of", "membership", "gold", "tin")] },
  );
  await signOn({}, { deviceRole: 2, parent: new Uint8Array(32) });
  await arrive();

  expect(log.calls).toHaveLength(4);
  expect(new Set(log.calls.map(({ body }) => body.length)).size).toBe(1);
  const traffic = Buffer.concat(log.calls.map(({ body }) => body));
  for (const told of [toUtf8("https://"), toUtf8("example"), new Uint8Array(32).fill(7)]) {
    expect(traffic.includes(told)).toBe(false);
  }
});

test("a refusal, an unmet condition, standard sign-in and a site with no demand tell the log nothing", async () => {
  await signOn({ consent: () => ({ action: "decline" }) });
  await signOn({}, { claims: { balance: true } });
  await signOn({ consent: () => ({ action: "fallback" }), plainOidc: () => "continue" }, { offersOidc: true });
  const undemanding = await signOn({}, { audit: undefined });
  await arrive({ seatConsent: () => ({ action: "cancel" }) });

  expect([log.calls, undemanding.views.consent.audit, typeof undemanding.subject]).toEqual([[], undefined, "string"]);
});

test.for([
  ["another address", { log: "https://shop.example" }],
  ["another key", { logKey: G1.generator.encode() }],
  ["no auditors", { auditors: undefined }],
])("a site that demands %s gets nothing, and causes no login", async ([, change]) => {
  const { views, response, logins } = await signOn({}, { audit: { ...log.terms, ...change } });

  expect([views.needsLogin.reason, views.error.cause]).toEqual(["newLog", "unlistedLog"]);
  expect([response, logins, log.calls]).toEqual([undefined, [], []]);
});

test("after a change of auditors the wallet renews, and shows the new names", async () => {
  log.publish({ ...log.terms, auditors: { ...AUDITORS, members: ["A", "B", "D"] } });
  const { screens, views, subject } = await signOn();

  expect([screens, views.consent.audit.auditors.members]).toEqual([
    ["needsLogin", "consent"],
    ["A", "B", "D"],
  ]);
  expect(subject).toBeDefined();
});

test.for([
  ["logUnreachable", () => Object.assign(log, { down: true })],
  ["logUnreachable", () => Object.assign(log, { before: () => new Response("Bad gateway", { status: 502 }) })],
  ["logUnavailable", () => Object.assign(log, { before: () => problem("unavailable", 503) })],
  ["logRate", () => Object.assign(log, { before: () => problem("rate", 429) })],
  ["logUnknownRealm", () => Object.assign(log, { before: () => problem("unknown-realm", 404) })],
  ["logRefused", () => Object.assign(log, { before: () => problem("constructor", 400) })],
  ["logAnswer", () => Object.assign(log, { receiptSecret: Scalar.of(6) })],
  ["logAnswer", () => Object.assign(log, { headSecret: Scalar.of(6) })],
  ["logAnswer", () => Object.assign(log, { headOwner: new Uint8Array(48) })],
  ["logClock", () => Object.assign(log, { clockError: 901 })],
])("%s (%#) fails closed after one request, and the user can try again", async ([cause, fault]) => {
  const healthy = { ...log };
  fault();
  const error = async (view, visit) => {
    expect([view.cause, visit.response, log.calls.length, await browser.store.sites()]).toEqual([
      cause,
      undefined,
      1,
      [],
    ]);
    Object.assign(log, healthy, { headOwner: undefined });
    return "continue";
  };
  const { screens, subject } = await signOn({ error });

  expect([screens, typeof subject]).toEqual([["consent", "error", "consent"], "string"]);
});

test.for([
  ["terms", "logTerms", "logTerms"],
  ["revoked", "revoked", "logRevoked"],
  ["invalid-proof", "logPass", "logPass"],
])("the log's refusal %s leads to one renewal, and then to an error", async ([code, reason, cause]) => {
  log.before = () => problem(code, 400);
  const { screens, views, response } = await signOn();

  expect(screens).toEqual(["consent", "needsLogin", "consent", "error"]);
  expect([views.needsLogin.reason, views.error.cause, response]).toEqual([reason, cause, undefined]);
});

test("the wallet follows the log's clock, and remembers the difference", async () => {
  log.clockError = -900;
  expect([typeof (await signOn()).subject, log.calls.length]).toEqual(["string", 2]);
  expect([typeof (await signOn()).subject, log.calls.length]).toEqual(["string", 3]);
});

test("a log that keeps refusing the time gets no third request", async () => {
  log.before = () => problem("clock", 401, { time: NOW + 800 });

  expect([(await signOn()).views.error.cause, log.calls.length]).toEqual(["logClock", 2]);
});

test("a seat's login carries the receipt, and its re-ups are not recorded", async () => {
  const visit = await arrive({ seat: () => browser.background.run(30).then(() => STOP) });

  expect(visit.screens).toEqual(["seatConsent", "seat"]);
  expect([log.records.length, browser.service.calls("re-up").length > 0]).toEqual([1, true]);
});

test("with the log down, a service gets no login", async () => {
  log.down = true;
  const { views } = await arrive();

  expect([views.error.cause, browser.service.log, browser.windows[0].state]).toEqual(["logUnreachable", [], "closed"]);
});

test("a seat whose pass the log refuses leads to a renewal", async () => {
  log.before = () => problem("terms", 409);

  expect((await arrive({ needsLogin: () => STOP })).views.needsLogin.reason).toBe("logTerms");
});

test("a service that asks for its login again cannot cause a second deposit", async () => {
  const { service } = browser;
  service.before.login = () => service.calls("login").length < 3 && service.refusal("wrong_epoch");
  const { screens } = await arrive();

  expect([screens, service.calls("login").length, log.calls.length]).toEqual([["seatConsent", "seat"], 3, 1]);
});

test("a service whose clock is in another epoch gets its login after a second click", async () => {
  browser.clockError = -30;
  const error = ({ cause }) => {
    expect([cause, log.calls.length]).toEqual(["seatEpoch", 1]);
    return "continue";
  };

  expect([(await arrive({ error })).screens, log.calls.length]).toEqual([["seatConsent", "error", "seat"], 2]);
});

test("a login that waits for the next epoch is recorded before it waits", async () => {
  const service = await setUp({ run: 0 });
  keycloak.now += 13;
  browser.background.onSleep = () => browser.background.run(2, 0);
  await arrive();

  expect([log.records[0].time, service.calls("login")[0].epoch]).toEqual([NOW + 13, NOW / 15 + 1]);
});

test("a gate's code takes a click and a record, and does not renew itself", async () => {
  await setUp({ server: "gate" });
  const clicks = [];
  const { screens } = await browser.visit({
    home: inTurn(({ gates }) => ({ action: "transitPass", service: gates[0] })),
    transitConsent({ again }) {
      clicks.push([again, keycloak.now - NOW, log.calls.length]);
      return again ? "cancel" : "continue";
    },
    transitPass({ code }) {
      expect(code.value.size).toBeGreaterThan(0);
      return never();
    },
    async sleep({ screens: shown }) {
      await undefined;
      return shown.at(-1) === "transitPass" ? void keycloak.now++ : never();
    },
  });

  expect(screens).toEqual(["home", "transitConsent", "transitPass", "transitConsent", "home"]);
  expect(clicks).toEqual([
    [false, 0, 0],
    [true, 18, 1],
  ]);
});

test("with the log down, a gate gets no code", async () => {
  await setUp({ server: "gate" });
  log.down = true;
  const { screens, views } = await browser.visit({
    home: ({ gates }) => ({ action: "transitPass", service: gates[0] }),
    transitConsent: () => "continue",
  });

  expect([screens, views.error.cause]).toEqual([["home", "transitConsent", "error"], "logUnreachable"]);
});
