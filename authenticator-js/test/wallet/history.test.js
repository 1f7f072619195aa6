import { beforeEach, expect, test } from "vitest";
import { formatAddress } from "../../src/audit/trail-record";
import { Scalar } from "../../src/groups/scalar";
import { isFlagged, isRoutine, originOf } from "../../src/wallet/history/entries";
import { MOST_HEADS, MOST_MARKS, memoryFor, withMark, withReceipt } from "../../src/wallet/storage/trail-memory";
import { FakeBrowser, inTurn, STOP } from "../support/browser";
import { flipBit, NOW } from "../support/fixtures";
import { TestIssuer } from "../support/issuer";
import { DAY, FakeKeycloak } from "../support/keycloak";
import { FakeTrailLog } from "../support/trail-log";

const issuer = new TestIssuer();
const SOUND = { unsigned: false, contradicted: 0, missing: 0, withheld: 0 };
/** Where a record's content has them. */
const OFFSET = { kind: 1, owner: 2, base: 98, archiveKey: 146, first: 194, site: 290 };

let keycloak;
let log;
let browser;

const account = async (at = browser) => (await at.store.readyAccounts())[0];
const renew = (at = browser) => at.visit({ home: inTurn({ action: "renew" }) });

function signOn(name, at = browser) {
  keycloak.now++;
  return at.signOn({}, { audit: log.terms, origin: `https://${name}.example` });
}

async function copyOf(original, change = {}) {
  const copy = Object.assign(await FakeBrowser.open(keycloak), { log });
  const stored = await account(original);
  await copy.store.updateAccount(stored.id, () => ({ ...stored, ...change }));
  return copy;
}

async function addPhone() {
  keycloak.browserName = "Phone";
  const phone = await copyOf(browser, { deviceSecret: Scalar.of(9).encode(), credential: undefined, trail: undefined });
  await renew(phone);
  return phone;
}

/** Opens the history, gives those answers, and returns its last view once every record is open. */
async function history(...answers) {
  const visit = await browser.visit({
    home: inTurn({ action: "history" }),
    async history({ opening }) {
      await expect.poll(() => opening.value.left, { interval: 5 }).toBe(0);
      return answers.shift() ?? STOP;
    },
  });
  return visit.views.history ?? visit.views.error;
}

const rows = ({ entries }) => entries.map((entry) => [originOf(entry) ?? entry.opened ?? entry.kind, entry.maker]);

async function faults(...answers) {
  const { verdict } = await history(...answers);
  return { ...verdict, contradicted: verdict.contradicted.length, missing: verdict.missing.length };
}

function alter(index, offset) {
  log.records[index].content = flipBit(log.records[index].content, offset);
}

beforeEach(async () => {
  keycloak = new FakeKeycloak(issuer);
  log = new FakeTrailLog(keycloak);
  browser = Object.assign(await FakeBrowser.open(keycloak), { log });
  await renew();
});

test("an empty trail is sound", async () => {
  expect([rows(await history()), await faults()]).toEqual([[], SOUND]);
});

test("the history has every device's sites, tells a copy from this browser, and needs no Keycloak", async () => {
  await signOn("shop");
  const [phone, thief] = [await addPhone(), await copyOf(browser)];
  await renew();
  await signOn("news", phone);
  await signOn("shop", thief);
  await signOn("casino", thief);
  await signOn("bank");
  keycloak.log = [];
  const view = await history();

  expect(rows(view)).toEqual([
    ["https://bank.example", "here"],
    ["https://casino.example", "copy"],
    ["https://shop.example", "copy"],
    ["https://news.example", "otherDevice"],
    ["https://shop.example", "here"],
  ]);
  expect(view.entries.map(isFlagged)).toEqual([false, true, true, true, false]);
  expect([...view.opening.value.usedHere].sort()).toEqual(["https://bank.example", "https://shop.example"]);
  const routine = view.entries.filter((entry) =>
    isRoutine(entry, new Set(["https://shop.example", "https://news.example"])),
  );
  expect(routine).toEqual([view.entries[3]]);
  const { device, address, time } = view.entries[3];
  expect([device, formatAddress(address), time]).toEqual([keycloak.devices()[1].id, "192.0.2.7", NOW + 2]);
  expect(view.account.deviceNames).toContainEqual({ id: device, name: "Phone" });
  expect([keycloak.log, await faults()]).toEqual([[], SOUND]);
});

test("a record whose receipt was lost is still this browser's, and one that never arrived is not missed", async () => {
  log.after = () => Promise.reject(new TypeError("Connection reset"));
  await signOn("shop");
  Object.assign(log, { after: undefined, down: true });
  await signOn("bank");
  log.down = false;

  expect([rows(await history()), await faults()]).toEqual([[["https://shop.example", "here"]], SOUND]);
});

test("a copy cannot hide behind one of this browser's records, or behind another device base", async () => {
  await signOn("shop");
  log.records.push({ ...log.records[0] }, { ...log.records[0] });
  alter(2, OFFSET.base + 5);

  expect(rows(await history()).map(([, maker]) => maker)).toEqual(["disguised", "copy", "here"]);
});

test("records under a former secret open, and stay this browser's or the copy's", async () => {
  await signOn("shop");
  await signOn("casino", await copyOf(browser));
  const home = inTurn({ action: "history" });
  await browser.visit({ home, history: () => "replaceSecret", replaceSecret: () => "continue" });
  await signOn("bank");

  expect((await account()).formerSecrets).toHaveLength(1);
  expect(rows(await history())).toEqual([
    ["https://bank.example", "here"],
    ["https://casino.example", "copy"],
    ["https://shop.example", "here"],
  ]);
});

test("the history leads to the list of devices", async () => {
  const { screens, views } = await browser.visit({ home: inTurn({ action: "history" }), history: () => "devices" });

  expect([screens, views.devices.audited]).toEqual([["home", "history", "devices"], true]);
});

test("records that do not open are shown as such, and auditors' requests and openings too", async () => {
  await signOn("news", await addPhone());
  for (const [index, offset] of Object.values(OFFSET).entries()) {
    log.records.push({ ...log.records[0] });
    alter(index + 1, offset);
  }
  log.noteOpening("ida", NOW - DAY, NOW);
  log.noteOpening("ida", NOW - DAY, 2 ** 52, "A, C");
  const view = await history();

  expect(
    rows(view)
      .map(([site]) => site)
      .reverse(),
  ).toEqual([
    "https://news.example",
    ...["unreadable", "unreadable", "https://news.example", "otherSecret", "garbled", "garbled"],
    ...["asked", "opened"],
  ]);
  expect(view.entries[0]).toMatchObject({ auditor: "ida", from: NOW - DAY, approvedBy: "A, C" });
  expect(new Date(view.entries[0].to * 1000).getUTCFullYear()).toBe(9999);
});

const REWRITES = [
  ["dropped", (records) => records.splice(0, 1)],
  ["changed", () => alter(0, OFFSET.site)],
  ["redated", (records) => records[0].time--],
  ["reordered", (records) => records.splice(0, 2, { ...records[1], time: records[0].time }, records[0])],
];

test.for(REWRITES)("a %s record contradicts the head of an earlier reading", async ([, rewrite]) => {
  const thief = await copyOf(browser);
  await signOn("casino", thief);
  await signOn("shop", thief);
  await history();
  rewrite(log.records);

  expect(await faults()).toEqual({ ...SOUND, contradicted: 1 });
  expect(await faults("reviewed")).toEqual({ ...SOUND, contradicted: 1 });
});

test.for(REWRITES)(
  "a %s record contradicts a receipt, even if later receipts agree with the log",
  async ([, rewrite]) => {
    await signOn("casino", await copyOf(browser));
    await signOn("shop");
    rewrite(log.records);
    await signOn("bank");

    expect(await faults()).toEqual({ ...SOUND, contradicted: 1 });
  },
);

test.for([
  ["leaves one out", (page) => page.slice(1)],
  ["stops early", (page) => page.slice(0, page.length - 1)],
  ["serves none", () => []],
  ["swaps two", (page) => page.toReversed()],
])("a log that %s under an honest head cannot be accepted", async ([, serve]) => {
  const phone = await addPhone();
  await signOn("shop", phone);
  await signOn("bank", phone);
  log.serve = serve;

  expect((await faults("accept")).unsigned).toBe(true);
  log.serve = (page) => page;
  expect(await faults()).toEqual(SOUND);
});

test("times that go back are a fault, even under a signed head", async () => {
  await signOn("shop", await addPhone());
  log.records.push({ ...log.records[0], time: NOW - 40 * DAY, removed: true });

  expect((await faults()).unsigned).toBe(true);
});

test("a head under another key, or of another user's trail, is refused", async () => {
  log.headSecret = Scalar.of(6);
  expect((await history()).cause).toBe("logAnswer");
  Object.assign(log, { headSecret: log.secret, headOwner: new Uint8Array(48) });
  expect((await history()).cause).toBe("logAnswer");
});

test("a receipt for a record that the log never kept is found out", async () => {
  log.append = () => undefined;
  await signOn("shop");

  expect(await faults()).toEqual({ ...SOUND, missing: 1 });
});

test("content may go after 30 days, and no sooner", async () => {
  await signOn("shop");
  log.records[0].removed = true;
  keycloak.now += 29 * DAY;
  await renew();
  expect(await faults("accept")).toEqual({ ...SOUND, withheld: 1 });

  keycloak.now += DAY;
  expect([await faults(), (await history()).removed]).toEqual([SOUND, 1]);
});

test("a log cannot withhold a new record by giving it an old time", async () => {
  await history();
  log.clockError = -40 * DAY;
  log.noteOpening("ida", 0, 1);
  log.clockError = 0;
  log.records[0].removed = true;

  expect(await faults()).toEqual({ ...SOUND, withheld: 1 });
});

test("a restored log stops no sign-on, and is held to its word again once the user accepts it", async () => {
  await signOn("shop");
  await signOn("news");
  await history();
  log.records.length = 1;

  expect((await signOn("bank")).subject).toBeDefined();
  expect(await faults()).toEqual({ ...SOUND, contradicted: 1, missing: 1 });
  expect([await faults("accept"), await faults()]).toEqual([SOUND, SOUND]);
  expect(rows(await history()).map(([, maker]) => maker)).toEqual(["here", "here"]);
  log.records.length = 1;
  expect(await faults()).toEqual({ ...SOUND, contradicted: 1, missing: 1 });
});

test("a new log is not held to the old one's heads", async () => {
  await signOn("shop");
  log = new FakeTrailLog(keycloak, { log: "https://new.example", secret: Scalar.of(8), auditors: null });
  browser.log = log;
  await signOn("bank");

  expect([rows(await history()), await faults()]).toEqual([[["https://bank.example", "here"]], SOUND]);
});

test("another tab's sign-on during a reading raises no alarm", async () => {
  await signOn("shop");
  for (const moment of ["before", "after"]) {
    log[moment] = async () => {
      log[moment] = undefined;
      await signOn(moment);
    };
    const { entries, verdict } = await history();
    expect([entries.some(isFlagged), verdict.contradicted, verdict.missing]).toEqual([false, [], []]);
  }
  expect((await account()).trail.heads).toHaveLength(2);
});

test("what the user has checked stays checked", async () => {
  await signOn("news", await addPhone());
  await history("reviewed");
  await signOn("shop");

  expect((await history()).reviewed).toBe(1);
});

test("with the log down the history says so, and tries again", async () => {
  log.down = true;
  const error = inTurn(() => Object.assign(log, { down: false }) && "continue");
  const { screens, views } = await browser.visit({ home: inTurn({ action: "history" }), error });

  expect([screens, views.error]).toMatchObject([["home", "error", "history"], { cause: "logUnreachable" }]);
});

test("10,000 records are read by pages and verified, and the copy's are opened first", async () => {
  await signOn("casino", await copyOf(browser));
  await signOn("news", await addPhone());
  for (let count = 2; count < 10_000; count++) log.records.push(log.records[1]);
  const { head } = log;
  log.head = () => (log.signed ??= head.call(log));
  log.calls = [];
  let first;
  await browser.visit({
    home: inTurn({ action: "history" }),
    history({ entries, verdict, opening }) {
      first = [entries.length, verdict.unsigned, originOf(entries.at(-1)), opening.value.left > 9000];
      return "home";
    },
  });

  expect([...first, log.calls.length]).toEqual([10_000, false, "https://casino.example", true, 20]);
}, 60_000);

test("the memory of the trail is under the lock, names no site, and goes with the account", async () => {
  await signOn("shop");
  await signOn("news", await addPhone());
  await history();
  const { id, trail } = await account();
  await browser.visit({ home: inTurn({ action: "addLock" }) });

  expect(JSON.stringify([await account(), await browser.store.sites()])).not.toContain("news");
  await browser.reload();
  await expect(account()).rejects.toThrow("locked");
  expect([await faults(), (await account()).trail.marks]).toEqual([SOUND, trail.marks]);
  await browser.visit({ home: inTurn({ action: "remove", accountId: id }) });
  expect(await browser.store.account(id)).toBeUndefined();
});

test("marks and heads are bounded, and a record whose mark was dropped is not called a copy's", async () => {
  await signOn("shop");
  const { id, trail } = await account();
  let memory = memoryFor(log.terms.logKey, trail);
  for (let count = 0; count < MOST_MARKS; count++) {
    memory = withMark(memory, { id: String(count), time: NOW + DAY }, "other");
    if (count < 3 * MOST_HEADS) memory = withReceipt(memory, { id: "none" }, trail.heads[0]);
  }
  await browser.store.updateAccount(id, (stored) => ({ ...stored, trail: memory }));

  expect([memory.marks.length, memory.heads.length <= MOST_HEADS]).toEqual([MOST_MARKS, true]);
  expect(rows(await history())).toEqual([["https://shop.example", "forgotten"]]);
});

test("addresses are written as people know them", () => {
  const address = Uint8Array.of(0x20, 1, 0x0d, 0xb8, ...new Uint8Array(11), 1);

  expect([formatAddress(address), formatAddress(new Uint8Array(16))]).toEqual(["2001:db8::1", undefined]);
});

test("a trail that a thief has flooded still shows its latest records, and is not taken as checked", async () => {
  await signOn("shop");
  const [own, skipped] = [log.records[0], 195_000];
  const expired = { time: own.time, content: own.content, removed: true };
  log.records = [...new Array(skipped + 9999).fill(expired), own];
  log.root = new Uint8Array(32);
  const view = await history("reviewed");

  expect([view.skipped, view.entries[0].index, rows(view)]).toEqual([
    skipped,
    skipped + 9999,
    [["https://shop.example", "here"]],
  ]);
  expect((await account()).trail.reviewed).toBe(0);

  Object.assign(log, { records: [own], root: undefined });
  expect(await faults()).toEqual({ ...SOUND, contradicted: 1 });
});
