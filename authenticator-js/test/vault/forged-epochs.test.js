import { describe, expect, test } from "vitest";
import { parseRecoveryKey } from "../../src/credential/recovery-key";
import { fromBase64Url, toBase64Url } from "../../src/encoding/bytes";
import { systemRandom } from "../../src/groups/random";
import { signEpoch, starterOf } from "../../src/vault/epoch-signature";
import { deviceId, endorsed } from "../../src/vault/identity";
import { homeOf } from "../../src/vault/keyring";
import { areEnough } from "../../src/vault/seats/vouching";
import {
  forgeEpoch,
  madeUpDevice,
  opensRecoveryEnvelope,
  plant,
  signedBy,
  signedByPlanted,
  sitesReadWith,
} from "../support/forgery";
import { A, B, C, D, statesOf, url } from "../support/network";
import { failsWith, item, largerHousehold, TestDevice } from "../support/vault";

const twoOfThree = () => largerHousehold([A, B, C], 2);
const keysOf = ({ signingKey, sealingKey }) => ({ signingKey, sealingKey });

/** The laptop has revoked the phone. The log A hides that from the tablet, and goes on serving the phone. */
async function hiddenRevocation(options) {
  const home = await twoOfThree();
  const [stolen, before, oldKey] = [await home.phone.id(), home.log.at(A).backup(), home.user.recoveryKey];
  await home.laptop.vault.revoke(stolen, options);
  home.log.at(A).data = before;
  return { ...home, stolen, oldKey };
}

describe("a revoked thief and one log", () => {
  test("read no entry that is added later, before catching up or after", async () => {
    const { log, phone, tablet, stolen } = await hiddenRevocation();
    const keyring = await forgeEpoch(phone, A, { barred: [stolen] });

    const [later] = await tablet.vault.addPasswords([item("later.example")]);
    expect(await statesOf(tablet)).toEqual(["behind", "ok", "ok"]);
    await tablet.vault.catchUp();
    expect(await statesOf(tablet)).toEqual(["ok", "ok", "ok"]);

    const sites = await sitesReadWith(keyring, phone, A);
    expect(sites).toContain("https://bank.example");
    expect(sites).not.toContain("https://later.example");
    expect(await log.without([B], () => tablet.password(later))).toBe("secret of later.example");
  });

  test.for([
    ["nobody", async () => () => ({})],
    ["a device that only this log lists", async ({ phone }) => signedByPlanted(phone, A)],
    [
      "a device with the thief's own endorsement",
      async ({ phone }) => {
        const { endorsement } = await phone.run(async ({ vault }) => vault.device);
        return signedByPlanted(phone, A, { ...(await madeUpDevice()), endorsement });
      },
    ],
    [
      "the thief, in the laptop's name",
      async ({ laptop }) => {
        const keys = await laptop.run(async ({ vault }) => keysOf(vault.device));
        return (member, barred) => ({ signer: { ...signedBy()(member, barred).signer, ...keys } });
      },
    ],
    [
      "a key that is no point",
      async () => (member, barred) => ({
        signer: { ...signedBy()(member, barred).signer, signingKey: toBase64Url(new Uint8Array(48).fill(255)) },
      }),
    ],
  ])("get nowhere with an epoch that is signed by %s", async ([, signer]) => {
    const home = await hiddenRevocation();
    const { laptop, phone, tablet, stolen } = home;
    await forgeEpoch(phone, A, { barred: [stolen, await laptop.id()], signed: await signer(home) });
    expect(await statesOf(tablet)).toEqual(["behind", "ok", "ok"]);
  });

  test("cannot endorse a device with a recovery key that was replaced", async () => {
    const { phone, tablet, stolen, oldKey } = await hiddenRevocation({ newRecoveryKey: true });
    const planted = endorsed(await madeUpDevice(), parseRecoveryKey(oldKey), systemRandom);
    await plant(phone, A, planted);
    await forgeEpoch(phone, A, { barred: [stolen] });
    await tablet.vault.catchUp();
    expect(phone.log.at(A).device(deviceId(planted)).state).toBe("revoked");
  });

  test("cannot have later epochs sealed to a recovery key of theirs, or endorse with it", async () => {
    const { log, user, phone, tablet, stolen } = await hiddenRevocation();
    const theirs = await madeUpDevice();
    const signed = await signedByPlanted(
      phone,
      A,
      endorsed(await madeUpDevice(), fromBase64Url(theirs.secret), systemRandom),
    );
    await forgeEpoch(phone, A, { barred: [stolen], recovery: keysOf(theirs), signed });
    expect(await statesOf(tablet)).toEqual(["behind", "ok", "ok"]);

    await tablet.vault.catchUp();

    const real = { secret: toBase64Url(parseRecoveryKey(user.recoveryKey)) };
    expect(await opensRecoveryEnvelope(theirs, phone, A)).toBe(false);
    expect(await opensRecoveryEnvelope(real, phone, A)).toBe(true);
    expect(log.at(A).data.epoch).toBe(2);
  });

  test("cannot revoke another device, hide an entry, or stop a move away from that log", async () => {
    const { log, laptop, phone, tablet, stolen, bank } = await hiddenRevocation();
    const moves = [{ seat: 2, generation: 1, url: "https://thief.example", logKey: toBase64Url(systemRandom(48)) }];
    const signed = (member, barred) => ({ ...signedBy()(member, barred), moves, turns: [{ id: bank.id, turn: 1 }] });
    await forgeEpoch(phone, A, { barred: [stolen, await laptop.id()], signed });

    await tablet.vault.startMove(A, D);
    log.time += 86_400;
    expect((await tablet.vault.finishMove()).reached).toContain(url(D));

    expect(await log.without([A, B], () => tablet.password(bank))).toBe("secret of bank.example");
    expect(await log.without([A], () => laptop.password(bank))).toBe("secret of bank.example");

    await tablet.vault.forgetLog(A);
    await tablet.vault.catchUp();
    expect(await tablet.password(bank)).toBe("secret of bank.example");
  });

  test("have their changes taken over when that log is caught up, and the user can undo them", async () => {
    const { laptop, phone, tablet, stolen, bank } = await hiddenRevocation();
    const moves = [{ seat: 2, generation: 1, url: "https://thief.example", logKey: toBase64Url(systemRandom(48)) }];
    const signed = (member, barred) => ({ ...signedBy()(member, barred), moves, turns: [{ id: bank.id, turn: 1 }] });
    await forgeEpoch(phone, A, { barred: [stolen], signed });
    await tablet.vault.sync();
    expect(await tablet.password(bank)).toBe("secret of bank.example");

    await tablet.vault.catchUp();
    for (const { vault } of [tablet, laptop]) await vault.sync();
    for (const device of [tablet, laptop]) await failsWith(device.password(bank), "bad-input", "removed");
    await failsWith(tablet.vault.startMove(A, D), "bad-input", "dismiss");

    await tablet.vault.restore(bank.id);
    await tablet.vault.forgetLog("thief.example");
    await laptop.vault.sync();
    expect(await laptop.password(bank)).toBe("secret of bank.example");
    expect(await tablet.vault.startMove(A, D)).toMatchObject({ to: url(D) });
  });

  test("do not fool a device that joins at that log", async () => {
    const { log, user, phone, stolen } = await hiddenRevocation();
    await forgeEpoch(phone, A, { barred: [stolen] });
    expect(await statesOf(await TestDevice.enrolled(log, user, "Desktop", [A]))).toEqual(["behind", "ok", "ok"]);
  });

  test("are not believed by the device that revoked, though it reached only one log", async () => {
    const { log, laptop, phone, tablet } = await twoOfThree();
    const stolen = await phone.id();
    await log.without([A, C], () => laptop.vault.revoke(stolen));
    await forgeEpoch(phone, A, { barred: [await tablet.id()] });
    expect(await statesOf(laptop)).toEqual(["behind", "ok", "behind"]);
  });

  test("cannot void the revocation by disowning its signer, even with two of two", async () => {
    const { log, laptop, phone, tablet } = await largerHousehold([A, B], 2);
    // No device has the new key's endorsement.
    await laptop.vault.replaceRecoveryKey();
    await tablet.vault.sync();
    const before = log.at(A).backup();
    await laptop.vault.revoke(await phone.id());
    log.at(A).data = before;
    log.at(A).device(await laptop.id()).state = "revoked";
    expect((await tablet.vault.sync()).logs[0].problem.message).toContain("Phone");
  });
});

describe("what a thief and one log did before the revocation", () => {
  test("gets no envelope for a device that they planted", async () => {
    const { log, laptop, phone } = await twoOfThree();
    await plant(phone, A, await madeUpDevice());
    await laptop.vault.revoke(await phone.id());
    expect(log.at(A).data.devices.map(({ state }) => state)).toEqual(["active", "revoked", "active", "revoked"]);
  });

  test("falls with it, when they claimed to have revoked the other devices", async () => {
    const { log, laptop, phone, tablet } = await twoOfThree();
    const [stolen, ...victims] = await Promise.all([phone, laptop, tablet].map((device) => device.id()));
    await forgeEpoch(phone, A, { barred: victims, keeping: victims });
    for (const device of [laptop, tablet]) expect((await statesOf(device)).slice(1)).toEqual(["behind", "behind"]);

    await laptop.vault.revoke(stolen);

    for (const device of [laptop, tablet]) expect((await statesOf(device)).slice(1)).toEqual(["ok", "ok"]);
    expect(victims.map((id) => log.at(B).device(id).state)).toEqual(["active", "active"]);
  });

  test.for([false, true])(
    "falls with it, when they claimed a new recovery key (replacing: %s)",
    async (newRecoveryKey) => {
      const { log, user, laptop, phone } = await twoOfThree();
      const [theirs, real] = [await madeUpDevice(), await laptop.run(async ({ state }) => deviceId(state.recovery))];
      await forgeEpoch(phone, A, { barred: [real], recovery: keysOf(theirs) });
      // The revocation must not wait for a key that the user has not got with them.
      delete user.recoveryKey;
      const stolen = await phone.id();

      expect(await log.without([C], () => laptop.vault.revoke(stolen, { newRecoveryKey }))).toMatchObject({
        lockedOut: true,
      });

      expect(await opensRecoveryEnvelope(theirs, phone, A)).toBe(false);
      expect(await laptop.run(async ({ vault }) => vault.barred.includes(real))).toBe(newRecoveryKey);
    },
  );

  test("does not bring back a recovery key that another device had replaced", async () => {
    const { user, laptop, phone, tablet } = await twoOfThree();
    await laptop.vault.replaceRecoveryKey();
    await tablet.vault.sync();
    const real = { secret: toBase64Url(parseRecoveryKey(user.recoveryKey)) };
    await forgeEpoch(phone, A, { barred: [], recovery: keysOf(await madeUpDevice()) });
    delete user.recoveryKey;

    await tablet.vault.revoke(await phone.id());

    expect(await opensRecoveryEnvelope(real, phone, A)).toBe(true);
  });

  test("does not put the other logs behind by barring this very device", async () => {
    const { phone, tablet } = await twoOfThree();
    const barred = await tablet.run(async ({ vault, state }) => [vault.device, state.recovery].map(deviceId));
    await forgeEpoch(phone, A, { barred, keeping: barred });
    expect(await statesOf(tablet)).toEqual(["ok", "ok", "ok"]);
  });
});

test("a revoked thief with the login revokes nobody else through a log that was down, even with one of two", async () => {
  const { log, laptop, phone, tablet } = await largerHousehold([A, B], 1);
  const stolen = await phone.id();
  await log.without([B], () => laptop.vault.revoke(stolen));
  await forgeEpoch(phone, B, { barred: [await tablet.id()] });
  expect(await statesOf(laptop)).toEqual(["ok", "behind"]);
});

test("a former log and its successor vouch as one", () => {
  const atSeats = (...seats) => seats.map((seat) => ({ sharing: { seat, threshold: 2 } }));
  expect([atSeats(), atSeats(1, 1), atSeats(1, 2)].map(areEnough)).toEqual([false, false, true]);
});

test("an epoch's signature holds for one log, account, journal, epoch, secret and list", async () => {
  const { laptop } = await twoOfThree();
  const member = await laptop.run(async ({ state }) => state);
  const other = (size) => toBase64Url(systemRandom(size));
  const [secret] = member.keyring.secrets;
  const keyring = { ...member.keyring, secrets: [secret, secret] };
  const change = { barred: ["a"], ...signEpoch({ ...member, keyring }, ["a"], systemRandom) };
  const start = { home: homeOf(member), chain: member.journal.chain, keyring, epoch: 1 };

  expect(starterOf(change, start)).toMatchObject({ ...keysOf(member.device), barred: ["a"] });
  expect(starterOf({ ...change, barred: ["a", "b"] }, start)).toBeUndefined();
  for (const elsewhere of [
    { home: { ...start.home, logKey: other(48) } },
    { home: { ...start.home, account: other(16) } },
    { chain: other(32) },
    { epoch: 0 },
    { keyring: { ...keyring, secrets: [secret, other(32)] } },
  ])
    expect(starterOf(change, { ...start, ...elsewhere })).toBeUndefined();
});
