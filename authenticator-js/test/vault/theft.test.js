import { describe, expect, test } from "vitest";
import { systemRandom } from "../../src/groups/random";
import { json } from "../../src/log/transport";
import { dealOwnBatch } from "../../src/vault/dealing";
import { deviceId } from "../../src/vault/identity";
import { newDevice } from "../../src/vault/joining";
import { lengthOf } from "../../src/vault/journal";
import { commit } from "../../src/vault/sync";
import { failsWith, household, item, TestDevice } from "../support/vault";

describe("a thief with a device's whole state", () => {
  test("shows in the history as a copy, even after relabelling and removing the entry", async () => {
    const { laptop, bank } = await household();
    const thief = laptop.copy();
    await thief.vault.getPassword(bank.id);
    await thief.run((session) => {
      const relabelled = { ...session.state.journal.entries[bank.id], origin: "https://weather.example" };
      delete session.state.journal.entries[bank.id];
      return commit(session, { add: [relabelled], turns: [{ id: bank.id, turn: 1 }] });
    });
    const { events, problem } = await laptop.vault.history();
    expect(problem).toBeNull();
    expect(events.at(-2)).toMatchObject({ site: "https://bank.example", doneBy: "copy" });
    expect((await laptop.vault.sync()).alerts).toMatchObject([{ kind: "copied-device", device: await laptop.id() }]);
    await laptop.vault.restore(bank.id);
    expect((await laptop.vault.getPassword(bank.id)).password).toBe("secret of bank.example");
  });

  test("cannot replace the pinned keys", async () => {
    const { laptop, phone, bank } = await household();
    await phone.run((session) =>
      commit(session, { pins: { ...session.state.journal.pins, passwordKey: session.state.device.signingKey } }),
    );
    await laptop.vault.sync();
    expect((await laptop.vault.getPassword(bank.id)).password).toBe("secret of bank.example");
  });

  test("cannot wreck the vault with changes that do not open", async () => {
    const { laptop, phone, bank } = await household();
    await phone.run(async (session) => {
      await commit(session, { add: [{ id: "__proto__" }] });
      await session.step(
        json("/journal", { epoch: 0, position: lengthOf(session.state.journal), sealed: systemRandom(99) }),
      );
    });
    expect((await laptop.vault.sync()).alerts).toMatchObject([{ kind: "unreadable-changes" }]);
    await laptop.vault.revoke(await phone.id());
    expect((await laptop.vault.sync()).alerts).toEqual([]);
    expect((await laptop.vault.getPassword(bank.id)).password).toBe("secret of bank.example");
  });

  test("has their batch flagged, and the owner objects", async () => {
    const { laptop } = await household();
    const { own, uploads } = dealOwnBatch([{ seat: 1 }], systemRandom);
    await laptop.copy().run((session) => session.step(json("/batches", uploads[0])));
    expect((await laptop.vault.sync()).alerts).toContainEqual(
      expect.objectContaining({ kind: "waiting-batch", batch: own.id }),
    );
    await laptop.vault.object(own.id);
    expect((await laptop.vault.sync()).batches.map(({ id }) => id)).not.toContain(own.id);
  });
});

describe("revoking", () => {
  test("leaves a copy that is worthless even to a log that serves it, and the others go on", async () => {
    const { log, user, laptop, phone, bank, passkey } = await household();
    const tablet = await TestDevice.enrolled(log, user, "Tablet");
    await laptop.vault.revoke(await phone.id());
    await failsWith(phone.vault.getPassword(bank.id), "revoked");
    for (const device of [laptop, tablet]) {
      expect((await device.vault.getPassword(bank.id)).password).toBe("secret of bank.example");
      expect(await device.logsInWith(passkey)).toBe(true);
    }
    const [later] = await laptop.vault.addPasswords([item("later.example")]);
    await tablet.vault.sync();
    expect((await tablet.vault.getPassword(later.id)).password).toBe("secret of later.example");

    Object.assign(log, { admit() {}, requireCurrent() {} });
    await failsWith(phone.vault.getPassword(bank.id), "log-cheated", "proof does not hold");
    await failsWith(phone.logsInWith(passkey), "log-cheated", "valid signature");
    await failsWith(phone.vault.sync(), "log-cheated", "no keys");
  });

  test("this device's own id takes a new key, and shuts out the copy", async () => {
    const { laptop, bank, passkey } = await household();
    const thief = laptop.copy();
    await thief.vault.getPassword(bank.id);
    await laptop.vault.revoke(await laptop.id());
    await failsWith(thief.vault.getPassword(bank.id), "revoked");
    expect((await laptop.vault.sync()).alerts).toEqual([]);
    expect(await laptop.logsInWith(passkey)).toBe(true);
    const { events } = await laptop.vault.history();
    expect(events.filter(({ doneBy }) => doneBy === "copy")).toMatchObject([
      { site: bank.origin, device: { revoked: true } },
    ]);
  });

  test("can replace the recovery key, with which the revoked device's owner joins again", async () => {
    const { log, user, laptop, phone, bank } = await household();
    const old = { ...user };
    await laptop.vault.revoke(await phone.id(), { newRecoveryKey: true });
    await expect(phone.copy(log, old).vault.rejoin()).rejects.toThrow("not this vault's");
    await phone.vault.rejoin();
    expect((await phone.vault.getPassword(bank.id)).password).toBe("secret of bank.example");
  });

  test("gives no keys to a device that only the log, or only the journal, names", async () => {
    const { log, laptop, phone } = await household();
    const [ofLog, { secret, ...ofThief }] = [await newDevice(laptop.ports, "a"), await newDevice(laptop.ports, "b")];
    log.data.devices.push({ id: deviceId(ofLog), state: "active", addedAt: log.time });
    await phone.run((session) => commit(session, { devices: [ofThief] }));
    expect((await laptop.vault.sync()).alerts).toMatchObject([{ kind: "unknown-device", device: deviceId(ofLog) }]);
    await laptop.vault.revoke(await phone.id());
    const { keep } = JSON.parse(Buffer.from(log.traffic.findLast(({ route }) => route === "POST /epochs").body));
    expect(keep.map(({ device }) => device)).toEqual([await laptop.id()]);
  });

  test("again gives no keys to a revoked device that the log lists as active", async () => {
    const { log, user, laptop, phone } = await household();
    const tablet = await TestDevice.enrolled(log, user, "Tablet");
    await laptop.vault.revoke(await phone.id());
    log.device(await phone.id()).state = "active";
    await laptop.vault.revoke(await tablet.id());
    expect(log.device(await phone.id()).envelope).toBeUndefined();
  });

  test("ends the revoked device's say in the journal, even with the log's help", async () => {
    const { log, laptop, phone, bank } = await household();
    await laptop.vault.revoke(await phone.id());
    const { chain } = await laptop.run(async ({ state }) => state.journal);
    Object.assign(log, { admit() {}, requireCurrent() {} });
    await phone.run((session) =>
      commit(Object.assign(session, { state: { ...session.state, journal: { ...session.state.journal, chain } } }), {
        turns: [{ id: bank.id, turn: 1 }],
      }),
    );
    await failsWith(laptop.vault.sync(), "log-cheated", "earlier epoch");
    expect((await laptop.vault.entries())[0].removed).toBe(false);
  });
});

describe("after the log is restored from a backup", () => {
  test("accepting puts back what it lost, and revokes again before that", async () => {
    const { log, user, laptop, phone, bank } = await household();
    const backup = log.backup();
    const tablet = await TestDevice.enrolled(log, user, "Tablet");
    await laptop.vault.revoke(await phone.id());
    const [later] = await laptop.vault.addPasswords([item("later.example")]);
    await laptop.vault.getPassword(later.id);
    await laptop.vault.remove(bank.id);
    await Promise.all([laptop, tablet].map(({ vault }) => vault.sync()));
    log.restore(backup);
    await failsWith(laptop.vault.sync(), "suspended");

    await laptop.vault.acceptRestore();
    expect(log.data.changes.slice(backup.changes.length).map(({ epoch }) => epoch)).not.toContain(0);
    await failsWith(phone.vault.getPassword(bank.id), "revoked");
    await tablet.vault.acceptRestore();
    for (const { vault } of [laptop, tablet]) {
      await vault.sync();
      expect((await vault.getPassword(later.id)).password).toBe("secret of later.example");
      expect((await vault.entries()).find(({ id }) => id === bank.id).removed).toBe(true);
    }
    const { events, problem } = await laptop.vault.history();
    expect(problem).toBeNull();
    expect(events.filter(({ doneBy }) => doneBy === "copy")).toEqual([]);
    expect(events.map(({ summary }) => summary)).toContain(
      "Used the password for https://later.example (the log has since lost this record)",
    );
  });

  test("an acceptance that is cut short loses nothing", async () => {
    const { log, laptop } = await household();
    const backup = log.backup();
    const [later] = await laptop.vault.addPasswords([item("later.example")]);
    log.restore(backup);
    log.tamper["POST /lookup"] = () => log.refuse("unavailable");
    await failsWith(laptop.vault.acceptRestore(), "unreachable");
    await failsWith(laptop.vault.sync(), "rollback", "again");
    log.tamper = {};
    await laptop.vault.acceptRestore();
    expect((await laptop.vault.getPassword(later.id)).password).toBe("secret of later.example");
  });
});
