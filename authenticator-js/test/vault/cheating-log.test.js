import { sha256 } from "@noble/hashes/sha2.js";
import { describe, expect, test } from "vitest";
import { fromBase64Url, toBase64Url } from "../../src/encoding/bytes";
import { G1 } from "../../src/groups/points";
import { systemRandom } from "../../src/groups/random";
import { Scalar } from "../../src/groups/scalar";
import { homeOf, sealEnvelope } from "../../src/vault/keyring";
import { failsWith, household, item, TestDevice } from "../support/vault";

const DAY = 86_400;
const problemOf = async ({ vault }) => (await vault.history()).problem;
const problem = (code, message) => ({ code, message: expect.stringContaining(message) });
const withheld =
  (index) =>
  (log) =>
  ({ records }) => ({
    records: records.map((record) =>
      record === log.data.records.at(index) ? { time: record.time, digest: sha256(record.content) } : record,
    ),
  });

describe("records", () => {
  test("one that is dropped after its head was signed", async () => {
    const { log, laptop, bank } = await household();
    await laptop.vault.getPassword(bank.id);
    log.data.records.pop();
    expect(await problemOf(laptop)).toEqual(problem("rollback", "lost records"));
    await failsWith(laptop.vault.getPassword(bank.id), "rollback");
  });

  test.each([
    [
      "changed",
      (records) => Object.assign(records.at(-3), { time: records.at(-3).time, content: records.at(-2).content }),
    ],
    ["reordered", (records) => records.splice(-3, 0, ...records.splice(-2, 1))],
    ["rewritten from the start", (records) => Object.assign(records[0], { time: 1 })],
  ])("one that is %s, under a fresh and longer head", async (_, rewrite) => {
    const { log, laptop, phone, bank } = await household();
    await phone.vault.getPassword(bank.id);
    await laptop.vault.getPassword(bank.id);
    await phone.vault.getPassword(bank.id);
    const { events } = await laptop.copy().vault.history();
    rewrite(log.data.records);
    expect(await problemOf(laptop)).toEqual(problem("rollback", "changed records"));
    expect((await laptop.vault.history()).events).toHaveLength(events.length - 3);
  });

  test("one that is left out of a page", async () => {
    const { log, laptop, phone, bank } = await household();
    await phone.vault.getPassword(bank.id);
    log.tamper["GET /records"] = () => ({ records: [] });
    expect(await problemOf(laptop)).toEqual(problem("rollback", "lost records"));
  });

  test("a login that is answered while something else is recorded", async () => {
    const { log, laptop, bank } = await household();
    const record = log.record.bind(log);
    log.record = (kind, call, detail) => record(kind, { ...call, id: systemRandom(32) }, detail);
    await laptop.vault.getPassword(bank.id);
    expect(await problemOf(laptop)).toEqual(problem("log-cheated", "not recorded"));
  });

  test("a login that is recorded with another's ciphertext", async () => {
    const { log, laptop, bank, mail } = await household();
    const record = log.record.bind(log);
    let first;
    log.record = (kind, call, detail) => {
      first ??= detail;
      record(kind, call, first);
    };
    await laptop.vault.getPassword(mail.id);
    await laptop.vault.getPassword(bank.id);
    expect(await problemOf(laptop)).toEqual(problem("log-cheated", "not the one"));
  });

  test("one that is passed off as expired, also with an old date", async () => {
    const { log, laptop, phone, bank } = await household();
    await phone.vault.getPassword(bank.id);
    log.tamper["GET /records"] = withheld(-1)(log);
    expect(await problemOf(laptop.copy())).toEqual(problem("log-cheated", "withheld"));

    const { records } = log.data;
    const hidden = records.pop();
    log.time += 40 * DAY;
    expect(await problemOf(laptop)).toBeNull();
    records.push(hidden);
    expect(await problemOf(laptop)).toEqual(problem("log-cheated", "withheld"));
  });

  test("one that is dated before its predecessor", async () => {
    const { log, laptop, phone, bank } = await household();
    log.time -= 60;
    await phone.vault.getPassword(bank.id);
    expect(await problemOf(laptop)).toEqual(problem("log-cheated", "older"));
  });

  test("but one that has really expired is counted, and the proof holds", async () => {
    const { log, laptop, phone, bank } = await household();
    await phone.vault.getPassword(bank.id);
    log.time += 31 * DAY;
    log.tamper["GET /records"] = withheld(-1)(log);
    expect(await laptop.vault.history()).toMatchObject({ expired: 1, problem: null });
  });

  test("a head under another key", async () => {
    const { log, laptop, bank } = await household();
    log.secret = Scalar.random(systemRandom);
    await failsWith(laptop.vault.getPassword(bank.id), "log-cheated", "not signed");
  });
});

describe("shares", () => {
  test("another k, for a login or for a new password", async () => {
    const { log, laptop, bank } = await household();
    const k = Scalar.random(systemRandom);
    log.data.k = toBase64Url(k.encode());
    log.data.pins.passwordKey = G1.generator.pow(k).encode();
    await failsWith(laptop.vault.getPassword(bank.id), "log-cheated");
    await failsWith(laptop.vault.addPasswords([item("new.example")]), "log-cheated");
  });

  test("an id that another password has", async () => {
    const { log, laptop, bank } = await household();
    log.tamper["POST /passwords/ids"] = () => log.draw([fromBase64Url(bank.id)]);
    await failsWith(laptop.vault.addPasswords([item("new.example")]), "log-cheated", "another password");
  });

  test("a list without one id makes no difference between the sites", async () => {
    const { log, laptop, bank, mail } = await household();
    const seen = [];
    for (const { id } of [bank, mail]) {
      log.data.lists[await laptop.id()] = [fromBase64Url(mail.id)];
      log.traffic = [];
      await laptop.vault.getPassword(id);
      seen.push(log.traffic.map(({ route, body }) => [route, body.length]));
    }
    expect(seen[0]).toEqual(seen[1]);
  });

  test("asking again never gets the same presignature, even after a crash", async () => {
    const { log, laptop, passkey } = await household();
    let crashed;
    log.tamper["POST /passkeys/login"] = () => {
      crashed = laptop.copy();
      log.refuse("unavailable");
    };
    await failsWith(laptop.logsInWith(passkey), "unreachable");
    log.tamper = {};
    expect(await crashed.logsInWith(passkey)).toBe(true);
    expect(log.traffic.filter(({ route }) => route === "POST /passkeys/login").map(({ body }) => body[24])).toEqual([
      0, 1,
    ]);
  });

  test("a spare batch that another device has", async () => {
    const { log, user } = await household();
    log.data.batches.find(({ spare }) => spare).device = null;
    const tablet = await TestDevice.enrolled(log, user, "Tablet");
    expect((await tablet.vault.sync()).passkeyLoginsLeft).toBe(0);
  });
});

describe("state", () => {
  test("a journal that is rolled back, or forked at the same length", async () => {
    const { log, laptop, phone, bank } = await household();
    await laptop.vault.remove(bank.id);
    log.data.changes.pop();
    await failsWith(laptop.copy().vault.sync(), "rollback", "lost changes");
    await phone.vault.addPasswords([item("fork.example")]);
    await failsWith(laptop.vault.sync(), "rollback", "replaced changes");
  });

  test("a change that is dropped from the middle makes the later ones unreadable", async () => {
    const { log, laptop, phone, bank, mail } = await household();
    await laptop.vault.remove(bank.id);
    await laptop.vault.remove(mail.id);
    log.data.changes.splice(-2, 1);
    expect((await phone.vault.sync()).alerts).toMatchObject([{ kind: "unreadable-changes" }]);
    expect((await phone.vault.entries()).filter(({ removed }) => removed)).toEqual([]);
  });

  test("a revocation that is forgotten, or shown without its change", async () => {
    const { log, user, laptop, phone } = await household();
    const tablet = await TestDevice.enrolled(log, user, "Tablet");
    await laptop.vault.revoke(await phone.id());
    log.data.changes.pop();
    await failsWith(tablet.vault.sync(), "log-cheated", "stops before");
    log.data.epoch = 0;
    await failsWith(laptop.vault.sync(), "rollback", "revocation");
  });

  test("keys of the log's own making, for a device or for the recovery key", async () => {
    const { log, user, laptop } = await household();
    const state = await laptop.run(async (session) => session.state);
    const planted = toBase64Url(systemRandom(32));
    const forged = { secrets: [planted, planted], recovery: { ...state.keyring.recovery, check: planted } };
    log.data.recovery.envelope = await sealEnvelope(forged, state.keyring.recovery, homeOf(state));
    await failsWith(TestDevice.enrolled(log, user, "Tablet"), "log-cheated", "not sealed by");
    log.data.epoch = 1;
    log.device(await laptop.id()).envelope = await sealEnvelope(forged, state.device, homeOf(state));
    await failsWith(laptop.vault.sync(), "rollback", "do not continue");
    await failsWith(laptop.vault.acceptRestore(), "log-cheated", "another vault's");
  });

  test("a login page that is not HTTPS", async () => {
    const { log, user } = await household();
    log.tamper["GET /log"] = (description) => ({ ...description, issuer: "javascript:alert(1)" });
    await failsWith(TestDevice.enrolled(log, user, "Tablet"), "log-cheated", "HTTPS");
  });
});
