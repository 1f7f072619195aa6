import { createHmac } from "node:crypto";
import { beforeAll, describe, expect, test } from "vitest";
import { toUtf8 } from "../../src/encoding/bytes";
import { systemRandom } from "../../src/groups/random";
import { flawOfCode } from "../../src/vault/entries";
import { A, B, D, url } from "../support/network";
import { failsWith, household } from "../support/vault";

const DAY = 86_400;
const KEY = toUtf8("12345678901234567890");
const newCode = (site, more) => ({
  name: "",
  url: site,
  username: "adult",
  key: KEY,
  algorithm: "SHA1",
  digits: 6,
  period: 30,
  ...more,
});

function expected(time, { key, algorithm, digits, period }) {
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(time / period)));
  const mac = createHmac(algorithm, key).update(counter).digest();
  return String((mac.readUInt32BE(mac.at(-1) & 15) & 0x7fffffff) % 10 ** digits).padStart(digits, "0");
}

const [BANK, MAIL] = [
  newCode("bank.example"),
  newCode("mail.example", { key: systemRandom(32), digits: 8, period: 45 }),
];
let prepared;

// Preparing takes seconds, so the tests share a laptop that has one preparation at each of two logs.
beforeAll(async () => {
  const home = await household([A, B], 1);
  const [bank, mail] = await home.laptop.vault.addCodes([BANK, MAIL]);
  const progress = [];
  await home.laptop.vault.prepareCodes((part) => progress.push(part));
  prepared = { ...home, password: home.bank, bank, mail, progress };
});

function ready() {
  const [log, user] = [prepared.log.clone(), { ...prepared.user }];
  return { ...prepared, log, user, laptop: prepared.laptop.copy(log, user), phone: prepared.phone.copy(log, user) };
}

describe("one-time codes", () => {
  test("are the site's, from either log, and are in the history", async () => {
    const { log, laptop, phone, bank, mail, progress } = ready();
    expect(progress).toEqual([...progress].sort());
    expect([progress.at(0), progress.at(-1), (await laptop.vault.sync()).codesReady]).toEqual([0, 1, 2]);
    log.time += 7;
    expect(await laptop.vault.getCode(bank.id)).toEqual({ code: expected(log.time, BANK), validUntil: log.time + 23 });
    log.time += 1;
    expect((await laptop.vault.getCode(mail.id)).code).toBe(expected(log.time, MAIL));
    expect(laptop.blobs.size).toBe(0);
    const events = (await phone.vault.history()).events.filter(({ kind }) => kind === "code");
    expect(events.map(({ summary, records }) => [summary, records[0].log])).toEqual([
      ["Used a one-time code for https://bank.example", url(A)],
      ["Used a one-time code for https://mail.example", url(B)],
    ]);
  });

  test("are prepared again if the log has lost that work, with the time from after it and no lock held", async () => {
    const { log, laptop, bank } = ready();
    log.down.add(B);
    log.at(A).preparations.clear();
    const progress = [];
    log.at(A).tamper["POST /codes/preparations"] = async (answer) => {
      await laptop.run(async () => Object.assign(log, { time: log.time + 20 }));
      return answer;
    };
    const { code } = await laptop.vault.getCode(bank.id, (part) => progress.push(part));
    expect([code, progress.at(-1)]).toEqual([expected(log.time, BANK), 1]);
  });

  test("never spend a preparation twice, even after a crash", async () => {
    const { log, laptop, bank } = ready();
    const blobs = new Map(laptop.blobs);
    let crashed;
    log.at(A).routes["POST /codes/login"] = () => {
      crashed = Object.assign(laptop.copy(), { blobs });
      log.at(A).refuse("unavailable");
    };
    const before = log.at(B).clone();
    expect((await laptop.vault.getCode(bank.id)).code).toBe(expected(log.time, BANK));
    log.logs.set(B, before);
    expect(await log.trafficOf(() => crashed.vault.getCode(bank.id))).toEqual([
      expect.stringContaining(`${B} POST /codes/login`),
    ]);
    await crashed.vault.sync();
    expect(crashed.blobs.size).toBe(0);
  });

  test("drop their preparations after a week, whatever the log lists", async () => {
    const { log, laptop } = ready();
    log.time += 7 * DAY;
    expect([(await laptop.vault.sync()).codesReady, laptop.blobs.size]).toEqual([0, 0]);
  });

  test("show nothing from a spoiled row, and no log can tell which entry it hit", async () => {
    const outcomes = [];
    for (const wanted of ["bank", "mail"]) {
      const { log, laptop, bank, [wanted]: entry } = ready();
      log.at(A).data.codes[bank.id][20] ^= 1;
      const results = [];
      const get = async () =>
        results.push(
          await laptop.vault.getCode(entry.id).then(
            () => "code",
            ({ code }) => code,
          ),
        );
      const traffic = [];
      for (const step of [get, () => laptop.vault.sync(), () => laptop.password(prepared.password), get])
        traffic.push(await log.trafficOf(step));
      outcomes.push({ results, traffic, alerts: await laptop.alerts() });
    }
    expect(outcomes).toMatchObject([
      { results: ["log-cheated", "code"], alerts: ["log-problem"] },
      { results: ["code", "code"], alerts: [] },
    ]);
    expect(outcomes[0].traffic).toEqual(outcomes[1].traffic);
  });

  test("outlast a revocation, after which the revoked share gives none", async () => {
    const { log, laptop, phone, bank } = ready();
    const stale = laptop.copy();
    await phone.vault.replaceRecoveryKey();
    const lenient = log.clone();
    Object.assign(lenient.at(A), { requireCurrent() {} });
    await failsWith(stale.copy(lenient).vault.getCode(bank.id), "log-cheated", "gave no code");
    await laptop.vault.sync();
    expect((await laptop.vault.getCode(bank.id)).code).toBe(expected(log.time, BANK));
  });

  test("move with their seat, and none is added while the shares may leave", async () => {
    const { log, laptop, phone, mail } = ready();
    await laptop.vault.replaceRecoveryKey();
    await laptop.vault.startMove(A, D);
    log.time += DAY;
    await failsWith(phone.vault.addCodes([BANK]), "unfinished", "moving");
    await laptop.vault.finishMove();
    log.down = new Set([A, B]);
    expect((await laptop.vault.getCode(mail.id)).code).toBe(expected(log.time, MAIL));
  });

  test("are added only when every log has its share", async () => {
    const { log, laptop } = ready();
    await log.without([B], () => failsWith(laptop.vault.addCodes([BANK]), "unreachable", "every one"));
    log.refuse(B, "POST /codes/shares", "quota");
    await failsWith(laptop.vault.addCodes([BANK]), "refused", "every one");
    await failsWith(laptop.vault.addCodes(Array(255).fill(BANK)), "bad-input", "up to 256 codes");
    expect((await laptop.vault.entries()).filter(({ kind }) => kind === "code")).toHaveLength(2);
  });

  test("drop their preparations when the suite changes, and warn of shares that a restore lost", async () => {
    const { log, laptop } = ready();
    const backup = log.at(A).backup();
    await laptop.vault.addCodes([newCode("forum.example", { algorithm: "SHA256" })]);
    expect([(await laptop.vault.sync()).codesReady, laptop.blobs.size]).toEqual([0, 0]);
    log.at(A).restore(backup);
    await laptop.vault.acceptRestore(A);
    expect((await laptop.vault.sync()).alerts).toMatchObject([
      { kind: "lost-codes", message: expect.stringContaining("forum.example") },
    ]);
  });
});

test.each([
  [{ key: new Uint8Array() }, "empty"],
  [{ algorithm: "MD5" }, "algorithm"],
  [{ digits: 9 }, "digits"],
  [{ period: 0.5 }, "seconds"],
  [{ url: " " }, "neither"],
])("a code with %o is refused", (wrong, flaw) => {
  expect(flawOfCode(newCode("a.example", wrong))).toContain(flaw);
});
