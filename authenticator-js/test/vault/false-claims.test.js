// What a thief and a log claim at fewer than `t` seats must neither stop a revocation nor outlast it.
import { describe, expect, test } from "vitest";
import { parseRecoveryKey } from "../../src/credential/recovery-key";
import { toBase64Url } from "../../src/encoding/bytes";
import { deviceId } from "../../src/vault/identity";
import { startEpoch } from "../../src/vault/revocation";
import { settle } from "../../src/vault/sync";
import { forgeEpoch, madeUpDevice, opensRecoveryEnvelope, signedByPlanted } from "../support/forgery";
import { A, B, C, D, statesOf } from "../support/network";
import { failsWith, household, largerHousehold, TestDevice } from "../support/vault";

const keyOf = ({ recoveryKey }) => ({ secret: toBase64Url(parseRecoveryKey(recoveryKey)) });
const recoveryIdOf = (device) => device.run(async ({ state }) => deviceId(state.keyring.recovery));

/** Runs `work` when the device's user is next asked to log in. */
function duringLogin({ ports: { browser } }, work) {
  const { visit } = browser;
  browser.visit = async (...page) => {
    browser.visit = visit;
    await work();
    return visit(...page);
  };
}

async function move({ log, laptop }, meanwhile = async () => {}) {
  await laptop.vault.startMove(A, D);
  log.time += 86_400;
  await meanwhile();
  await laptop.vault.finishMove();
}

describe("a claim that the recovery key is now the thief's", () => {
  async function claim({ log, phone }, barred) {
    const { secret, name, ...recovery } = await madeUpDevice();
    await forgeEpoch(phone, A, { barred, recovery, signed: await signedByPlanted(phone, A) });
    log.refuse(A, "POST /epochs");
  }

  async function expectRevocation({ log, user, laptop, phone }, down = []) {
    const [stolen, old] = [await phone.id(), keyOf(user)];
    expect((await log.without(down, () => laptop.vault.revoke(stolen))).reached).toEqual([`https://${B}`]);
    expect(log.at(B).device(stolen).state).toBe("revoked");
    expect(await opensRecoveryEnvelope(keyOf(user), laptop, B)).toBe(true);
    expect(await opensRecoveryEnvelope(old, laptop, B)).toBe(false);
  }

  test.for([
    [[A, B], []],
    [[A, B, C], [C]],
  ])("makes a revocation choose a new one (%j, down: %j)", async ([hosts, down]) => {
    const home = await household(hosts, 2);
    await claim(home, [await recoveryIdOf(home.laptop)]);
    await expectRevocation(home, down);
    expect(home.laptop.logins).toHaveLength(2);
  });

  test("does so too if the log shows it only once the revocation has begun", async () => {
    const home = await household([A, B], 2);
    const real = await recoveryIdOf(home.laptop);
    duringLogin(home.laptop, () => claim(home, [real]));
    await expectRevocation(home);
  });

  test("does so too if it bars a key that this device never saw at both logs", async () => {
    const home = await largerHousehold([A, B], 2);
    await home.tablet.vault.replaceRecoveryKey();
    await claim(home, [await recoveryIdOf(home.tablet)]);
    await expectRevocation(home);
  });
});

test("no epoch goes to a recovery key that was replaced during the login", async () => {
  const { log, user, laptop, phone, tablet } = await largerHousehold([A, B, C], 2);
  const [stolen, old] = [await phone.id(), await laptop.run(async ({ state }) => state.recovery.signingKey)];
  const recipients = [];
  duringLogin(tablet, async () => {
    await laptop.vault.replaceRecoveryKey();
    for (const host of [A, B, C]) {
      log.at(host).tamper["POST /epochs"] = (answer, { recovery }) => recipients.push(recovery.signingKey) && answer;
    }
  });

  expect(await tablet.vault.revoke(stolen)).toMatchObject({ missed: [], lockedOut: true });

  expect(recipients).toHaveLength(3);
  expect(recipients).not.toContain(old);
  expect(await opensRecoveryEnvelope(keyOf(user), tablet, A)).toBe(true);
  expect(await statesOf(laptop)).toEqual(["ok", "ok", "ok"]);
});

test("no epoch is started by a key that it bars", async () => {
  const { log, laptop } = await household();
  const start = async (session) => startEpoch(session, await settle(session), { barring: [session.deviceId] });
  await failsWith(laptop.run(start), "unfinished");
  expect(log.data.epoch).toBe(0);
});

test("a claim that is made during a move still falls with the thief", async () => {
  const home = await largerHousehold([A, B, C], 2);
  const { log, laptop, phone, tablet, bank } = home;
  const victim = await tablet.id();
  await move(home, async () => {
    const { handover } = log.at(A).data;
    await forgeEpoch(phone, A, { barred: [victim] });
    log.at(A).data.handover = handover;
  });

  await laptop.vault.revoke(await phone.id());

  expect(await statesOf(laptop)).toEqual(["ok", "ok", "ok", "ok"]);
  expect(await log.without([A], () => tablet.password(bank))).toBe("secret of bank.example");
});

describe("a log that is forgotten", () => {
  test("has no claims that come back when another is down", async () => {
    const home = await largerHousehold([A, B], 2);
    const { log, laptop, phone, tablet } = home;
    await move(home);
    await forgeEpoch(phone, A, { barred: [await tablet.id()], signed: await signedByPlanted(phone, A) });
    await laptop.vault.sync();
    await laptop.vault.forgetLog(A);
    expect((await log.without([D], () => statesOf(laptop)))[1]).toBe("ok");
  });

  test("does not help a cheating one to disown the starter of a revocation", async () => {
    const home = await household([A, B], 2);
    const { log, user, laptop, phone } = home;
    await move(home);
    await laptop.vault.forgetLog(A);
    const desktop = await TestDevice.enrolled(log, user, "Desktop", [D]);
    // No device has the new key's endorsement.
    await laptop.vault.replaceRecoveryKey();
    const before = log.at(B).backup();
    await desktop.vault.revoke(await phone.id());
    log.at(B).data = before;
    log.at(B).device(await desktop.id()).state = "revoked";
    expect((await laptop.vault.sync()).logs[1].problem.message).toContain("Phone");
  });
});

describe("a log whose epoch lists all that is barred is still behind", () => {
  test("while it serves a revoked device", async () => {
    const { log, laptop, phone } = await household([A, B, C], 2);
    const stolen = await phone.id();
    await laptop.vault.revoke(stolen);
    log.at(A).device(stolen).state = "active";
    expect(await statesOf(laptop)).toEqual(["behind", "ok", "ok"]);
  });

  test("while its keys are sealed to a replaced recovery key", async () => {
    const { log, laptop, phone } = await household([A, B, C], 2);
    const old = await recoveryIdOf(laptop);
    await log.without([A], () => laptop.vault.replaceRecoveryKey());
    await forgeEpoch(phone, A, { barred: [old] });
    expect(await statesOf(laptop)).toEqual(["behind", "ok", "ok"]);
  });
});
