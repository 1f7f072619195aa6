// The checks on who started an epoch must lock no honest device out.
import { expect, test } from "vitest";
import { toBase64Url } from "../../src/encoding/bytes";
import { systemRandom } from "../../src/groups/random";
import { startEpoch } from "../../src/vault/revocation";
import { MAX_BARRED } from "../../src/vault/seats/sharing";
import { settle } from "../../src/vault/sync";
import { A, B, C, statesOf } from "../support/network";
import { failsWith, household, largerHousehold, TestDevice } from "../support/vault";

const twoOfThree = () => largerHousehold([A, B, C], 2);
const ALL_OK = ["ok", "ok", "ok"];

test("a device that has joined one log can revoke there, and keeps and is kept by the others", async () => {
  const { log, user, laptop, phone } = await household([A, B, C], 2);
  const desktop = await log.without([B, C], () => TestDevice.enrolled(log, user, "Desktop", [A]));
  const stolen = await phone.id();
  await log.without([B, C], () => desktop.vault.revoke(stolen));
  expect(await statesOf(laptop)).toEqual(["ok", "behind", "behind"]);

  await laptop.vault.revoke(stolen);

  expect(log.at(A).data.devices.map(({ state }) => state)).toEqual(["active", "revoked", "active"]);
  await desktop.vault.catchUp();
  expect(await statesOf(desktop)).toEqual(ALL_OK);
});

test("devices from before a new recovery key are kept on the logs' word", async () => {
  const { laptop, phone, tablet } = await twoOfThree();
  await laptop.vault.replaceRecoveryKey();
  await tablet.vault.revoke(await phone.id());
  expect(await statesOf(laptop)).toEqual(ALL_OK);
});

test("a log that is down does not disown a device that joined since it last answered", async () => {
  const { log, user, laptop, phone, tablet } = await twoOfThree();
  const stolen = await phone.id();
  await log.without([C], async () => {
    await laptop.vault.replaceRecoveryKey();
    await (await TestDevice.enrolled(log, user, "Desktop", [A])).vault.revoke(stolen);
  });
  const { logs } = await log.without([B], () => tablet.vault.sync());
  expect(logs[2].problem.message).toContain("Phone");
});

test("a revocation stands when its signer is revoked, also at a log that missed one of the two", async () => {
  const { log, laptop, phone, tablet, bank } = await twoOfThree();
  const [first, second] = [await phone.id(), await tablet.id()];
  await log.without([B], () => tablet.vault.revoke(first));
  await log.without([B], () => laptop.vault.sync());
  await log.without([C], () => laptop.vault.revoke(second));
  expect(await statesOf(laptop)).toEqual(["ok", "ok", "behind"]);

  await laptop.vault.catchUp();

  expect(await statesOf(laptop)).toEqual(ALL_OK);
  for (const host of [A, B, C])
    expect(log.at(host).data.devices.map(({ state }) => state)).toEqual(["active", "revoked", "revoked"]);
  expect(await log.without([A], () => laptop.password(bank))).toBe("secret of bank.example");
});

test("two devices that revoke each other at one log each are both out, until one joins again", async () => {
  const { log, laptop, phone, tablet, bank } = await twoOfThree();
  const ids = [await laptop.id(), await phone.id()];
  await log.without([B, C], () => laptop.vault.revoke(ids[1]));
  await log.without([A, C], () => phone.vault.revoke(ids[0]));
  expect(await statesOf(tablet)).toEqual(["behind", "behind", "behind"]);

  await tablet.vault.catchUp();

  expect(await statesOf(tablet)).toEqual(ALL_OK);
  await failsWith(phone.password(bank), "revoked");
  await laptop.vault.rejoin();
  expect(await statesOf(laptop)).toEqual(ALL_OK);
});

test("a recovery key that was replaced at one log is carried to the others", async () => {
  const { log, user, laptop, tablet } = await twoOfThree();
  await log.without([B, C], () => laptop.vault.replaceRecoveryKey());
  await tablet.vault.catchUp();
  expect(await statesOf(laptop)).toEqual(ALL_OK);
  expect((await TestDevice.enrolled(log, user, "Desktop", [C])).missed).toEqual([]);
});

test("a list that is too long for one change is finished by catching up", async () => {
  const { laptop, phone } = await household();
  const barring = Array.from({ length: MAX_BARRED }, () => toBase64Url(systemRandom(16)));
  await phone.run(async (session) => startEpoch(session, await settle(session), { barring }));
  await laptop.vault.revoke(await phone.id());
  await laptop.vault.catchUp();
  expect(await statesOf(laptop)).toEqual(["ok"]);
});

test("with two of two, a new recovery key drops a device that one log disowns, and it can join again", async () => {
  const { log, laptop, phone, bank } = await household([A, B], 2);
  const disowned = await phone.id();
  log.at(A).device(disowned).state = "revoked";
  await laptop.vault.replaceRecoveryKey();
  expect(log.at(B).device(disowned).state).toBe("revoked");
  await phone.vault.rejoin();
  expect(await phone.password(bank)).toBe("secret of bank.example");
});

test("a revocation asks for a recovery key that `t` logs have, and replaces one that fewer have", async () => {
  for (const [down, isKept] of [
    [[C], true],
    [[B, C], false],
  ]) {
    const { log, user, laptop, phone, tablet } = await twoOfThree();
    await log.without(down, () => laptop.vault.replaceRecoveryKey());
    const { recoveryKey } = user;
    await tablet.vault.revoke(await phone.id());
    expect(user.recoveryKey === recoveryKey).toBe(isKept);
    expect(user.isKeyUnasked).toBe(!isKept);
    expect(await statesOf(laptop)).toEqual(ALL_OK);
  }
});
