import { describe, expect, test } from "vitest";
import { toBase64Url } from "../../src/encoding/bytes";
import { systemRandom } from "../../src/groups/random";
import { json } from "../../src/log/transport";
import { holderOf } from "../../src/vault/batches";
import { dealOwnBatch } from "../../src/vault/dealing";
import { append, lengthOf, sealChange } from "../../src/vault/journal";
import { homeOf, sealEnvelope } from "../../src/vault/keyring";
import { digestOfSharing } from "../../src/vault/seats/sharing";
import { commit, settle } from "../../src/vault/sync";
import { forgeEpoch } from "../support/forgery";
import { A, B, C, statesOf, url } from "../support/network";
import { failsWith, household, item, TestDevice } from "../support/vault";

const twoOfThree = () => household([A, B, C], 2);
const DAY = 86_400;
const writeAt = (thief, host, change) =>
  thief.run((session) => settle(session).then(() => commit(session, change)), host);

describe("revoking", () => {
  test("at two of three logs locks the thief out, and the third is left alone until it has caught up", async () => {
    const { log, laptop, phone, bank, passkey } = await twoOfThree();
    const stolen = await phone.id();
    const outcome = await log.without([C], () => laptop.vault.revoke(stolen));
    expect(outcome).toMatchObject({ lockedOut: true, reached: [url(A), url(B)], missed: [{ url: url(C) }] });
    await failsWith(phone.password(bank), "revoked");
    await failsWith(phone.logsInWith(passkey), "revoked");

    await writeAt(phone, C, { turns: [{ id: bank.id, turn: 1 }] });
    const written = log.at(C).data.changes.length;
    const [later] = await laptop.vault.addPasswords([item("later.example")]);
    expect((await laptop.vault.sync()).alerts).toMatchObject([
      { kind: "unfinished", log: url(C), message: expect.stringContaining("Phone") },
    ]);
    expect(log.at(C).data.changes).toHaveLength(written);
    expect(await log.trafficOf(() => laptop.password(bank))).not.toContainEqual(expect.stringContaining(C));
    await log.without([A], () => failsWith(laptop.vault.remove(later.id), "unreachable", "revoked elsewhere"));

    expect(await laptop.vault.catchUp()).toEqual({ reached: [url(C)], missed: [] });
    expect(await laptop.alerts()).toEqual([]);
    log.down.add(A);
    expect(await laptop.password(later)).toBe("secret of later.example");
    expect(await laptop.logsInWith(passkey)).toBe(true);
  });

  test("at one log says that the device still works, and the vault still opens for the next login", async () => {
    const { log, laptop, phone, bank } = await twoOfThree();
    const stolen = await phone.id();
    expect(await log.without([B, C], () => laptop.vault.revoke(stolen))).toMatchObject({ lockedOut: false });
    expect(await phone.password(bank)).toBe("secret of bank.example");
    expect(await laptop.password(bank)).toBe("secret of bank.example");
    expect(await laptop.vault.revoke(stolen)).toMatchObject({ lockedOut: true, missed: [] });
  });

  test("is not finished by a log's word that it is", async () => {
    const { log, user, laptop, phone } = await twoOfThree();
    const tablet = await TestDevice.enrolled(log, user, "Tablet", [A]);
    const stolen = await phone.id();
    await log.without([C], () => laptop.vault.revoke(stolen));
    log.at(C).device(stolen).state = "revoked";
    expect(await statesOf(tablet)).toEqual(["ok", "ok", "behind"]);
  });

  test("is not finished by an epoch in which a thief with the login bars their device in name only", async () => {
    const { log, laptop, phone } = await twoOfThree();
    const stolen = await phone.id();
    await log.without([C], () => laptop.vault.revoke(stolen));
    await forgeEpoch(phone, C, { barred: [stolen], keeping: [stolen] });
    expect(log.at(C).device(stolen).state).toBe("active");
    expect(await statesOf(laptop)).toEqual(["ok", "ok", "behind"]);
    await laptop.vault.catchUp();
    expect([log.at(C).device(stolen).state, await laptop.alerts()]).toEqual(["revoked", []]);
  });

  test("a copy of this device, and the recovery key, is finished at a log that was down", async () => {
    const { log, user, laptop, bank, passkey } = await twoOfThree();
    const [thief, copied, old] = [laptop.copy(), await laptop.id(), { ...user }];
    const outcome = await log.without([A], () => laptop.vault.revoke(copied));
    expect(outcome.lockedOut).toBe(true);
    expect(await statesOf(laptop)).toEqual(["not-joined", "ok", "ok"]);
    expect(await laptop.logsInWith(passkey)).toBe(true);
    await laptop.vault.catchUp();
    await failsWith(thief.vault.sync(), "revoked");

    await log.without([A], () => laptop.vault.replaceRecoveryKey());
    expect(await statesOf(laptop)).toEqual(["behind", "ok", "ok"]);
    await expect(laptop.copy(log, old).vault.catchUp()).rejects.toThrow("not this vault's");
    await laptop.vault.catchUp();
    await expect(TestDevice.enrolled(log, old, "Thief", [A])).rejects.toThrow("not this vault's");
    const tablet = await TestDevice.enrolled(log, user, "Tablet", [A]);
    expect(await tablet.password(bank)).toBe("secret of bank.example");
  });

  test("is undone by joining again with the recovery key", async () => {
    const { laptop, phone, passkey } = await twoOfThree();
    await laptop.vault.revoke(await phone.id());
    expect((await phone.vault.rejoin()).missed).toEqual([]);
    expect(await phone.logsInWith(passkey)).toBe(true);
    expect(await phone.alerts()).toEqual([]);
  });
});

describe("a thief", () => {
  test("who is first at a log that was down cannot relabel their record", async () => {
    const { log, user, laptop, phone } = await twoOfThree();
    const [broker] = await log.without([C], () => laptop.vault.addPasswords([item("broker.example")]));
    await log.without([C], () => phone.vault.sync());
    await phone.password(broker);
    const real = await phone.run(async ({ vault }) => vault.contents.entries[broker.id]);
    await writeAt(phone, C, { add: [{ ...real, origin: "https://weather.example" }] });

    const tablet = await TestDevice.enrolled(log, user, "Tablet", [C]);
    for (const device of [laptop, tablet]) {
      expect(await device.alerts()).toEqual(["conflicting-entries"]);
      expect((await device.vault.history()).events.findLast(({ site }) => site).site).toContain(
        "https://broker.example",
      );
      expect((await device.vault.exportPasswords()).at(-1).secret.password).toBe("secret of broker.example");
    }
    expect(await laptop.password(broker)).toBe("secret of broker.example");
    await laptop.vault.remove(broker.id);
    expect(await tablet.alerts()).toEqual([]);
  });

  test("cannot remove an entry for good with a high turn", async () => {
    const { log, laptop, phone, bank } = await twoOfThree();
    for (const turn of [1023, 2047, Number.MAX_SAFE_INTEGER - 1, Number.MAX_SAFE_INTEGER])
      await writeAt(phone, A, { turns: [{ id: bank.id, turn }] });
    await laptop.vault.sync();
    await log.without([A], () => laptop.vault.restore(bank.id));
    await laptop.vault.sync();
    await phone.vault.sync();
    for (const device of [laptop, phone]) expect(await device.password(bank)).toBe("secret of bank.example");
  });

  test("who floods one journal does not have it all copied unasked", async () => {
    const { laptop, phone } = await twoOfThree();
    const junk = () => ({
      kind: "password",
      id: toBase64Url(systemRandom(16)),
      name: "x".repeat(200_000),
      username: "",
      createdAt: 0,
      sealed: "",
    });
    await laptop.run(async ({ state }) => Object.assign(state, { copied: (8 << 20) - 1 }), B);
    for (const entry of [junk(), junk()]) await writeAt(phone, A, { add: [entry] });
    const held = () => laptop.run(async ({ state }) => Object.keys(state.journal.entries).length, B);
    expect((await laptop.vault.sync()).alerts).toMatchObject([{ kind: "unfinished", log: url(B) }]);
    expect(await held()).toBe(4);
    await laptop.vault.catchUp();
    expect([await held(), await laptop.alerts()]).toEqual([5, []]);
  });

  test("whose joint batch nobody objects to has exposed the passkeys, with no login on record", async () => {
    const { log, laptop } = await twoOfThree();
    const batch = await laptop.copy().run(async (_, logs) => {
      const set = logs.current.slice(0, 2);
      const { own, uploads } = dealOwnBatch(set.map(holderOf), systemRandom);
      for (const [index, session] of set.entries()) await session.step(json("/batches", uploads[index]));
      return own.id;
    });
    expect(await laptop.alerts()).toEqual(["copied-device", "waiting-batch"]);
    const objected = laptop.copy(log.clone());
    expect((await objected.vault.object(batch)).reached).toEqual([url(A), url(B)]);
    for (const device of [laptop, objected]) device.log.time += DAY;
    expect(await laptop.alerts()).toContain("exposed-passkeys");
    expect(await objected.alerts()).toEqual(["copied-device"]);
  });

  test("and a log cannot give a joining device another sharing", async () => {
    const { log, user, phone } = await twoOfThree();
    const { data } = log.at(A);
    const forge = (withDigest) =>
      phone.copy().run(async ({ state, sharing }) => {
        const forged = { ...sharing, threshold: 1, seats: sharing.seats.slice(0, 1) };
        const keyring = { ...state.keyring, sharing: withDigest ? digestOfSharing(forged) : state.keyring.sharing };
        data.recovery.envelope = await sealEnvelope(keyring, keyring.recovery, homeOf(state));
        data.changes = [
          { epoch: 0, sealed: await sealChange({ chain: "" }, keyring, { sharing: forged }, systemRandom) },
        ];
      }, A);
    await forge(true);
    await failsWith(TestDevice.enrolled(log, user, "Tablet", [A]), "log-cheated", "not sealed by");
    await forge(false);
    await failsWith(TestDevice.enrolled(log, user, "Tablet", [A]), "unfinished");
  });

  test("cannot bar a device, or opt in to auditors, through an ordinary change", async () => {
    const { laptop, phone, bank } = await twoOfThree();
    await phone.run(async (session) => {
      const { journal, keyring, device } = session.state;
      const optIn = {
        realm: toBase64Url(systemRandom(16)),
        key: device.signingKey,
        name: "Board",
        threshold: 2,
        members: ["Court", "Union"],
      };
      const next = {
        epoch: 0,
        sealed: await sealChange(journal, keyring, { barred: [session.deviceId], optIn }, systemRandom),
      };
      await session.step(json("/journal", { ...next, position: lengthOf(journal) }));
      await append(session.state, next);
    }, A);
    expect(await laptop.vault.sync()).toMatchObject({ auditors: null, alerts: [] });
    expect(await laptop.password(bank)).toBe("secret of bank.example");
  });
});
