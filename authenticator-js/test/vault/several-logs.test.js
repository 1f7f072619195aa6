import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { systemRandom } from "../../src/groups/random";
import { drawShares, PASSKEY_FIELD, PASSWORD_FIELD, subsetsOf, weightsOf } from "../../src/vault/seats/shamir";
import { Vault } from "../../src/vault/vault";
import { A, B, C, D, hurry, Network, statesOf, url } from "../support/network";
import { failsWith, household, item, PASSPHRASE, TestDevice } from "../support/vault";

const twoOfThree = () => household([A, B, C], 2);
const DAY = 86_400;

describe("two of three logs", () => {
  test.each([A, B, C])("give passwords and signatures to both devices without %s", async (down) => {
    const { log, laptop, phone, bank, passkey } = await twoOfThree();
    log.down.add(down);
    for (const device of [laptop, phone]) {
      expect(await device.password(bank)).toBe("secret of bank.example");
      expect(await device.logsInWith(passkey)).toBe(true);
    }
    const status = await laptop.vault.sync();
    expect(status).toMatchObject({
      usable: true,
      alerts: [{ kind: "log-problem", log: url(down), code: "unreachable" }],
    });
    expect(await laptop.vault.exportPasswords()).toHaveLength(2);
  });

  test("are needed: one alone gives nothing, and the failure names the others", async () => {
    const { log, laptop, bank, passkey } = await twoOfThree();
    log.down = new Set([A, C]);
    const { vault } = laptop;
    const steps = [
      () => laptop.password(bank),
      () => laptop.logsInWith(passkey),
      () => vault.exportPasswords(),
      () => vault.remove(bank.id),
    ];
    for (const step of steps) await failsWith(step(), "unreachable", `${url(C)}: The log cannot be reached`);
    expect(await vault.sync()).toMatchObject({ usable: false, logUrl: url(B) });
  });

  test("take changes, and the third catches up", async () => {
    const { log, laptop, phone, bank } = await twoOfThree();
    const changed = await log.without([A], () => laptop.vault.changePassword(bank.id, item("bank.example", "new")));
    await laptop.vault.sync();
    await log.without([B, C], () => phone.vault.sync());
    expect((await phone.vault.entries()).map(({ removed }) => removed)).toEqual([true, false, false, false]);
    expect(await log.without([B], () => phone.password(changed))).toBe("new");
    await log.without([C], () => phone.vault.restore(bank.id));
    await laptop.vault.sync();
    expect(await laptop.password(bank)).toBe("secret of bank.example");
    expect(await log.trafficOf(() => laptop.vault.sync())).not.toContainEqual(expect.stringContaining("POST"));
  });

  test("do not wait for one that hangs, and ask it last from then on", async () => {
    const { log, laptop, phone, bank, passkey } = await twoOfThree();
    log.hanging.add(A);
    hurry();
    expect(await laptop.password(bank)).toBe("secret of bank.example");
    expect(await phone.logsInWith(passkey)).toBe(true);
    expect(await statesOf(laptop)).toEqual(["failing", "ok", "ok"]);
    await laptop.vault.addPasswords([item("new.example")]);
    log.hanging.clear();
    expect(await log.trafficOf(() => laptop.password(bank))).not.toContainEqual(expect.stringContaining(A));
    expect(await statesOf(laptop)).toEqual(["ok", "ok", "ok"]);
  });

  test("go on while the third is rolled back, until its restore is accepted", async () => {
    const { log, laptop, passkey } = await twoOfThree();
    const backup = log.at(A).backup();
    const [later] = await laptop.vault.addPasswords([item("later.example")]);
    log.at(A).restore(backup);
    expect((await laptop.vault.sync()).alerts).toMatchObject([{ kind: "log-problem", log: url(A), code: "suspended" }]);
    expect(await laptop.password(later)).toBe("secret of later.example");
    await laptop.vault.acceptRestore();
    expect(await laptop.alerts()).toEqual([]);
    log.down.add(B);
    expect(await laptop.password(later)).toBe("secret of later.example");
    await failsWith(laptop.logsInWith(passkey), "no-presignatures", "24 hours");
    log.time += DAY;
    expect(await laptop.logsInWith(passkey)).toBe(true);
  });

  test("each take a login of their own for a safeguard, and one that is down is reported", async () => {
    const { log, laptop } = await twoOfThree();
    const limits = [{ logins: 5, seconds: 60 }];
    const outcome = await log.without([B], () => laptop.vault.setLimits(limits));
    expect(outcome).toMatchObject({ reached: [url(A), url(C)], missed: [{ url: url(B), code: "unreachable" }] });
    expect(laptop.logins).toEqual([url(A), url(C)]);
    expect((await laptop.vault.sync()).logs.map((one) => one.limits)).toEqual([limits, [], limits]);
    await Vault.requestDeletion(laptop.ports, B);
    expect((await laptop.vault.sync()).alerts).toMatchObject([{ kind: "deletion", log: url(B) }]);
    expect((await laptop.vault.cancelDeletion()).reached).toEqual([url(B)]);
  });

  test("offer no auditors and no codes", async () => {
    const { laptop } = await twoOfThree();
    expect(await laptop.vault.offeredAuditors()).toBeNull();
    await failsWith(laptop.vault.allowAuditors("any"), "bad-input", "one log");
    const code = { ...item("a.example"), key: systemRandom(20), algorithm: "SHA1", digits: 6, period: 30 };
    await failsWith(laptop.vault.addCodes([code]), "bad-input", "this one's take 2");
  });
});

describe("the history", () => {
  const loginsIn = ({ events }) =>
    events.filter(({ site }) => site).map(({ site, records }) => [site, records.map(({ log }) => log)]);

  test("has one event for each login, and is complete with any two logs", async () => {
    const { log, laptop, phone, bank } = await twoOfThree();
    await phone.password(bank);
    await log.without([A], () => phone.password(bank));
    expect(loginsIn(await laptop.copy().vault.history())).toEqual([
      [bank.origin, [url(A), url(B)]],
      [bank.origin, [url(B), url(C)]],
    ]);
    const partial = await log.without([B], () => laptop.copy().vault.history());
    expect(partial).toMatchObject({
      problem: null,
      logs: [{ problem: null }, { problem: { code: "unreachable" } }, { problem: null }],
    });
    expect(loginsIn(partial).flatMap(([, logs]) => logs)).toEqual([url(A), url(C)]);
    const alone = await log.without([A, B], () => laptop.vault.history());
    expect(alone.problem.message).toContain("may be incomplete");
  });

  test("keeps this device's failed login apart from its next", async () => {
    const { log, laptop, bank } = await twoOfThree();
    await log.without([B, C], () => failsWith(laptop.password(bank), "unreachable"));
    await log.without([A], () => laptop.password(bank));
    expect(loginsIn(await laptop.vault.history()).map(([, logs]) => logs)).toEqual([[url(A)], [url(B), url(C)]]);
  });

  test("counts another device's three logins at three pairs of logs as three", async () => {
    const { log, laptop, phone, bank } = await twoOfThree();
    for (const down of [A, B, C]) {
      log.time += 5;
      await log.without([down], () => phone.password(bank));
    }
    expect(loginsIn(await laptop.vault.history()).map(([, logs]) => logs)).toEqual(
      [
        [B, C],
        [A, C],
        [A, B],
      ].map((pair) => pair.map(url)),
    );
  });

  test("keeps logins at two logs apart when each is enough alone", async () => {
    const { log, laptop, phone, bank, passkey } = await household([A, B], 1);
    await phone.password(bank);
    await log.without([A], () => phone.password(bank));
    expect(await log.without([B], () => phone.logsInWith(passkey))).toBe(true);
    expect(await log.without([A], () => laptop.logsInWith(passkey))).toBe(true);
    expect(loginsIn(await laptop.vault.history()).filter(([site]) => site === bank.origin)).toHaveLength(2);
    expect((await log.without([B], () => laptop.vault.history())).problem).not.toBeNull();
  });
});

describe("enrolment", () => {
  const enrol = (log, logUrls, threshold) =>
    Vault.enroll(new TestDevice(log, {}).ports, { logUrls, threshold, passphrase: PASSPHRASE, deviceName: "Tablet" });

  test.each([
    [[], 1, "1 to 5 logs"],
    [[A, B, C, D, "e.example", "f.example"], 2, "1 to 5 logs"],
    [[A, B], undefined, "how many"],
    [[A, B], 3, "from 1 to 2"],
    [[A, B], 1.5, "from 1 to 2"],
    [[A, `${url(A)}/`], 1, "the same log"],
  ])("refuses %j with a threshold of %s", async (logUrls, threshold, message) => {
    await failsWith(enrol(new Network(), logUrls, threshold), "bad-input", message);
  });

  test("refuses two addresses of one log, and a log that has a vault already, before it makes an account", async () => {
    const { log } = await twoOfThree();
    log.logs.set("alias.example", log.at(D));
    await failsWith(enrol(log, [D, "alias.example"], 2), "bad-input", "the same log");
    await failsWith(enrol(log, [D, A], 2), "bad-input", `a vault at ${url(A)} already`);
    expect(log.at(D).data).toBeNull();
  });

  test("that is cut short is finished later, whether a request or its answer was lost", async () => {
    const [log, user] = [new Network(), {}];
    const mend = log.refuse(A, "POST /account");
    log.at(B).tamper["POST /account"] = () => log.at(B).refuse("unavailable");
    const laptop = await TestDevice.enrolled(log, user, "Laptop", [A, B], 2);
    expect(laptop.missed.map((missed) => missed.url)).toEqual([url(A), url(B)]);
    await failsWith(TestDevice.enrolled(log, user, "Early", [B]), "unfinished", "not set up at this log yet");
    expect((await laptop.vault.sync()).alerts).toContainEqual(
      expect.objectContaining({ kind: "unfinished", log: url(A) }),
    );
    await failsWith(laptop.vault.addPasswords([item("bank.example")]), "unfinished", "cut short");

    mend();
    expect(await laptop.vault.catchUp()).toEqual({ reached: [url(A)], missed: [] });
    const [bank] = await laptop.vault.addPasswords([item("bank.example")]);
    const wanted = {
      rpId: "shop.example",
      userHandle: systemRandom(8),
      username: "adult",
      displayName: "",
      userVerified: true,
    };
    expect(await laptop.password(bank)).toBe("secret of bank.example");
    expect(await laptop.logsInWith(await laptop.vault.createPasskey(wanted))).toBe(true);
    expect(await laptop.run(async ({ vault }) => vault.members.map(({ founding }) => founding))).toEqual([
      undefined,
      undefined,
    ]);
  });

  test("of another device misses a log that is down, and joins it later", async () => {
    const { log, user, bank, passkey } = await twoOfThree();
    const tablet = await log.without([A], () => TestDevice.enrolled(log, user, "Tablet", [B]));
    expect(tablet).toMatchObject({ joined: true, missed: [{ url: url(A) }] });
    expect(await statesOf(tablet)).toEqual(["not-joined", "ok", "ok"]);
    log.at(A).tamper["POST /devices"] = () => log.at(A).refuse("unavailable");
    await failsWith(tablet.vault.catchUp(), "unreachable");
    log.at(A).tamper = {};
    expect(await tablet.alerts()).toEqual([]);
    expect(await log.without([C], () => tablet.password(bank))).toBe("secret of bank.example");
    expect(await tablet.logsInWith(passkey)).toBe(true);
  });
});

test("any threshold of shares interpolate to the same secret, and to every other share", () => {
  const fields = fc.constantFrom(PASSWORD_FIELD, PASSKEY_FIELD);
  fc.assert(
    fc.property(fields, fc.integer({ min: 1, max: 5 }), fc.integer({ min: 0, max: 5 }), (field, threshold, target) => {
      const shares = drawShares(field, threshold, 5, systemRandom);
      const valueBy = (seats) =>
        field.create(
          weightsOf(field, seats, target).reduce((sum, weight, i) => sum + weight * shares[seats[i] - 1], 0n),
        );
      const values = new Set(subsetsOf([1, 2, 3, 4, 5], threshold).map(valueBy));
      expect([...values]).toEqual([shares[target - 1] ?? expect.any(BigInt)]);
      if (threshold > 1 && target === 0) expect(values).not.toContain(valueBy([1, 2, 3, 4].slice(0, threshold - 1)));
    }),
    { numRuns: 40 },
  );
});
