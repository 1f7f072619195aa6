import { describe, expect, test } from "vitest";
import { fromBase64Url, toBase64Url } from "../../src/encoding/bytes";
import { systemRandom } from "../../src/groups/random";
import { Scalar } from "../../src/groups/scalar";
import { json } from "../../src/log/transport";
import { sealEnvelope } from "../../src/vault/keyring";
import { commit } from "../../src/vault/sync";
import { openParcel } from "../support/log-seats";
import { A, B, C, D, statesOf, url } from "../support/network";
import { failsWith, household, item, TestDevice } from "../support/vault";

const DAY = 86_400;
const oneLog = () => household([A]);
const twoOfThree = () => household([A, B, C], 2);

async function announced({ log, laptop }, from = A) {
  await laptop.vault.startMove(from, D);
  log.time += DAY;
}

describe("a vault with one log", () => {
  test("moves after the objection period, with its passwords and passkeys, also from a later epoch", async () => {
    const { log, laptop, phone, bank, passkey } = await oneLog();
    await laptop.vault.replaceRecoveryKey();
    const move = await laptop.vault.startMove(A, D);
    expect(move).toEqual({ from: url(A), to: url(D), readyAt: log.time + DAY });
    expect(await laptop.vault.sync()).toMatchObject({ move, alerts: [] });
    expect((await phone.vault.sync()).alerts).toContainEqual(
      expect.objectContaining({ kind: "handover", message: expect.stringContaining(url(D)) }),
    );
    await failsWith(laptop.vault.finishMove(), "waiting");
    log.time += DAY;
    expect(await laptop.vault.startMove(A, D)).toEqual(move);
    expect(await laptop.alerts()).toEqual(["move-ready"]);

    expect(await laptop.vault.finishMove()).toEqual({ reached: [url(D), url(A)], missed: [] });
    expect(await laptop.vault.sync()).toMatchObject({
      move: null,
      deletesAt: null,
      alerts: [],
      logs: [
        { url: url(D), former: false },
        { url: url(A), former: true, deletesAt: log.time + DAY },
      ],
    });
    log.at(A).data = null;
    expect(await statesOf(laptop)).toEqual(["ok"]);
    expect(await laptop.password(bank)).toBe("secret of bank.example");
    expect(await laptop.logsInWith(passkey)).toBe(true);
    const { events, problem } = await laptop.vault.history();
    expect(problem).toBeNull();
    expect(events.map(({ summary }) => summary)).toContain(`Announced a move to ${url(D)}`);
  });

  test("loses nothing that another device adds before it follows", async () => {
    const home = await oneLog();
    const { log, user, laptop, phone, passkey } = home;
    await announced(home);
    await laptop.vault.finishMove();
    const [early] = await phone.vault.addPasswords([item("early.example")]);
    expect((await phone.vault.sync()).alerts).toContainEqual(expect.objectContaining({ kind: "moved", log: url(D) }));
    expect((await phone.vault.history()).problem.message).toContain("may be incomplete");
    await laptop.vault.sync();
    const [late] = await phone.vault.addPasswords([item("late.example")]);
    log.at(A).data = null;
    expect(await laptop.password(early)).toBe("secret of early.example");

    await phone.vault.joinLog(D);
    expect(await phone.alerts()).toEqual([]);
    expect(await phone.logsInWith(passkey)).toBe(true);
    const tablet = await TestDevice.enrolled(log, user, "Tablet", [D]);
    expect(await tablet.password(late)).toBe("secret of late.example");
  });

  test("revokes at the former log too, and does not call a thief locked out while that is missed", async () => {
    const home = await oneLog();
    const { log, laptop, phone, bank } = home;
    await announced(home);
    await laptop.vault.finishMove();
    const stolen = await phone.id();
    await phone.vault.joinLog(D);
    expect(await log.without([A], () => laptop.vault.revoke(stolen))).toMatchObject({ lockedOut: false });
    expect(await phone.password(bank)).toBe("secret of bank.example");
    await laptop.vault.catchUp();
    await failsWith(phone.password(bank), "revoked");
  });

  test.each([
    [A, "POST /handover/parcel"],
    [D, "POST /account"],
    [D, "POST /journal"],
    [A, "POST /deletion"],
  ])("finishes on another run if the answer of %s to %s is lost", async (host, route) => {
    const home = await oneLog();
    const { log, laptop, bank, passkey } = home;
    await announced(home);
    log.at(host).tamper[route] = () => log.at(host).refuse("unavailable");
    const outcome = await laptop.vault.finishMove().catch((failure) => failure);
    expect(outcome.code ?? outcome.missed[0].code).toBe("unreachable");
    expect(Boolean(log.at(A).data.deletesAt)).toBe(route === "POST /deletion");
    expect(await laptop.password(bank)).toBe("secret of bank.example");
    log.at(host).tamper = {};
    if (outcome.code) await laptop.vault.finishMove();
    expect(await laptop.alerts()).toEqual([]);
    expect(await log.without([A], () => laptop.logsInWith(passkey))).toBe(true);
  });

  test("says that its rate limits and hardware keys did not move, until they are set up again", async () => {
    const home = await oneLog();
    const { log, laptop } = home;
    const limits = [{ logins: 5, seconds: 3600 }];
    const withKey = (view) => ({ ...view, hardwareKeys: [{ id: "AAAA", addedAt: log.time }] });
    await laptop.vault.setLimits(limits);
    log.at(A).tamper["GET /account"] = withKey;
    await announced(home);
    await laptop.vault.finishMove();
    log.at(A).data = null;
    const messages = async () => (await laptop.vault.sync()).alerts.map(({ message }) => message);
    expect(await messages()).toEqual([
      expect.stringContaining(`rate limits and hardware keys did not move to ${url(D)}`),
    ]);
    await laptop.vault.setLimits(limits);
    expect(await messages()).toEqual([expect.stringContaining("Your hardware keys did not move")]);
    log.time += 8 * DAY;
    expect(await messages()).toEqual([]);
  });

  test("is stopped by another device's objection, and refuses a log that is no new home", async () => {
    const home = await oneLog();
    const { log, laptop, phone } = home;
    await failsWith(laptop.vault.startMove(B, D), "bad-input", "none of this vault's logs");
    await failsWith(laptop.vault.startMove(A, A), "bad-input", "one of this vault's logs already");
    await TestDevice.enrolled(log, {}, "Other", [B]);
    await failsWith(laptop.vault.startMove(A, B), "bad-input", "a vault at");
    await announced(home);
    await phone.vault.objectToMove();
    expect(await laptop.vault.sync()).toMatchObject({ move: null, alerts: [] });
    await failsWith(laptop.vault.finishMove(), "refused", "Start the move again");
    expect((await laptop.vault.history()).events.at(-1).summary).toBe("Stopped a move to another log");
    await laptop.vault.objectToMove();
    expect(await laptop.vault.sync()).toMatchObject({ move: null, alerts: [] });
  });
});

describe("a vault with two of three logs", () => {
  test("replaces a dead log, which the new one then stands in for, and learns no other seat's share", async () => {
    const home = await twoOfThree();
    const { log, laptop, phone, bank, passkey } = home;
    await laptop.vault.replaceRecoveryKey();
    log.down.add(B);
    await announced(home, B);
    expect(await laptop.vault.finishMove()).toMatchObject({ reached: [url(D)], missed: [{ url: url(B) }] });
    expect(await statesOf(laptop)).toEqual(["ok", "ok", "ok", "failing"]);
    await laptop.vault.forgetLog(B);
    expect(await laptop.alerts()).toEqual([]);

    const bodyOf = (host, route) =>
      JSON.parse(Buffer.from(log.at(host).traffic.findLast((sent) => sent.route === route).body));
    const seen = openParcel(log.at(D), bodyOf(D, "POST /account").shares.parcels[0], await laptop.id());
    const unmasked = Scalar.decode(fromBase64Url(log.at(A).data.k)).times(
      Scalar.decode(fromBase64Url(bodyOf(A, "POST /handover/parcel").passwordFactor)),
    );
    expect(seen.k.equals(unmasked)).toBe(false);

    log.time += DAY;
    await phone.vault.joinLog(D);
    expect(await phone.vault.logUrls()).toEqual([A, D, C].map(url));
    log.down.add(A);
    expect(await laptop.logsInWith(passkey)).toBe(true);
    expect(await phone.password(bank)).toBe("secret of bank.example");
  });

  test("asks the others when the old log sends wrong shares", async () => {
    const home = await twoOfThree();
    const { log, laptop, bank } = home;
    log.at(A).data.x += 1n;
    await announced(home);
    await failsWith(laptop.vault.finishMove(), "log-cheated", `${url(A)} sent it wrong shares`);
    expect(log.at(A).data.deletesAt).toBeUndefined();
    await announced(home);
    await laptop.vault.finishMove();
    expect(await log.without([A, B], () => laptop.password(bank))).toBe("secret of bank.example");
  });

  test.each([
    ["refuses its parcel", (log) => log.refuse(A, "POST /handover/parcel")],
    ["drops the handover", (log) => Object.assign(log.at(A).data, { handover: null })],
    ["makes it wait for years", (log) => Object.assign(log.at(A).data.handover, { readyAt: log.time + 999 * DAY })],
  ])("replaces a log that %s", async (_, stall) => {
    const home = await twoOfThree();
    await announced(home);
    stall(home.log);
    await expect(home.laptop.vault.finishMove()).rejects.toThrow();
    await announced(home);
    stall(home.log);
    await home.laptop.vault.finishMove();
    expect(await home.laptop.vault.logUrls()).toEqual([D, B, C].map(url));
  });

  test("gives no second seat to a log that it has left", async () => {
    const home = await twoOfThree();
    await announced(home);
    await home.laptop.vault.finishMove();
    home.log.at(A).data = null;
    await failsWith(home.laptop.vault.startMove(B, A), "bad-input", "count as two logs");
  });

  test("warns of a handover even to a log that it has", async () => {
    const home = await twoOfThree();
    const { log, laptop } = home;
    await announced(home);
    await laptop.vault.finishMove();
    await laptop
      .copy()
      .run((session) => session.step(json("/handover", { to: log.at(D).key.encode(), url: url(D) })), B);
    expect(await laptop.alerts()).toContain("handover");
  });
});

describe("a forged move", () => {
  test("is only an alert, and the thief's log is not joined even by its address", async () => {
    const { log, laptop, phone } = await oneLog();
    const lair = log.at(D);
    const logKey = toBase64Url(lair.key.encode());
    await phone.run(async (session) => {
      const { keyring } = session.state;
      const envelope = await sealEnvelope(keyring, keyring.recovery, { logKey, account: toBase64Url(lair.account) });
      lair.data = { ...log.at(A).backup(), recovery: { envelope } };
      await commit(session, { moves: [{ seat: 1, generation: 9, url: url(D), logKey }] });
    });
    expect(await laptop.alerts()).toEqual(["moved"]);
    await laptop.vault.addPasswords([item("new.example")]);
    expect(lair.traffic).toEqual([]);

    await failsWith(laptop.vault.joinLog(D), "log-cheated", "not sealed by one of your devices");
    await laptop.vault.forgetLog(D);
    expect(await laptop.vault.sync()).toMatchObject({ alerts: [], logs: [{ url: url(A) }] });
  });

  test("to a relay in front of the real new log does not keep the device there", async () => {
    const home = await oneLog();
    const { log, laptop, phone } = home;
    await announced(home);
    await laptop.vault.finishMove();
    log.logs.set(B, log.at(D));
    await phone.vault.joinLog(B);
    expect(await phone.vault.logUrls()).toEqual([url(D)]);
  });

  test("cannot put a sentence of its own into the alert", async () => {
    const { laptop, phone } = await oneLog();
    const note = {
      seat: 1,
      generation: 1,
      url: "https://d.example/ and it is safe",
      logKey: toBase64Url(systemRandom(48)),
    };
    await phone.run((session) => commit(session, { moves: [note] }));
    expect(await laptop.alerts()).toEqual(["unreadable-changes"]);
  });

  test("to another vault of the same user is not merged", async () => {
    const { log, laptop } = await oneLog();
    const other = {};
    await TestDevice.enrolled(log, other, "Other", [D]);
    const mistaken = laptop.copy(log, other);
    await failsWith(mistaken.vault.joinLog(D), "bad-input", "another vault");
    expect(await mistaken.run(async ({ vault }) => vault.members.length)).toBe(1);
  });
});
