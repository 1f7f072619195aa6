import { expect, test } from "vitest";
import { toBase64Url } from "../../src/encoding/bytes";
import { systemRandom } from "../../src/groups/random";
import { json } from "../../src/log/transport";
import { dealOwnBatch } from "../../src/vault/dealing";
import { deviceId } from "../../src/vault/identity";
import { commit } from "../../src/vault/sync";
import { forgeEpoch } from "../support/forgery";
import { failsWith, household, TestDevice } from "../support/vault";

const DAY = 86_400;
const alertsOf = async ({ vault }) => (await vault.sync()).alerts.map(({ kind }) => kind);
const dealBatch = (thief) =>
  thief.run((session) => session.step(json("/batches", dealOwnBatch([{ seat: 1 }], systemRandom).uploads[0])));

test("a full journal stops neither a copied device nor a new one from revoking", async () => {
  const { log, user, laptop, phone } = await household();
  const [copied, stolen] = [await laptop.id(), await phone.id()];
  log.routes["POST /journal"] = () => log.refuse("quota");

  await laptop.vault.revoke(copied);
  const replacement = await TestDevice.enrolled(log, user, "Replacement");
  await replacement.vault.revoke(stolen);

  expect((await laptop.vault.sync()).devices.map(({ name, state }) => [name, state])).toEqual([
    ["Laptop", "revoked"],
    ["Phone", "revoked"],
    ["Laptop", "active"],
    ["Replacement", "active"],
  ]);
});

test("a device whose sealing key is no point cannot stop a revocation", async () => {
  const { log, laptop, phone } = await household();
  const planted = await phone.run(async (session) => {
    const keys = { signingKey: session.state.device.signingKey, sealingKey: toBase64Url(new Uint8Array(65).fill(4)) };
    await commit(session, { devices: [{ name: "Planted", ...keys }] });
    return deviceId(keys);
  });
  log.data.devices.push({ id: planted, state: "active", addedAt: log.time });

  await laptop.vault.revoke(await phone.id());

  expect(log.device(planted).state).toBe("revoked");
});

test("a recovery key that is no point is named, and a new one lets the revocation through", async () => {
  const { log, laptop, phone } = await household();
  const stolen = await phone.id();
  await forgeEpoch(phone, undefined, { barred: [], recovery: { sealingKey: toBase64Url(new Uint8Array(65).fill(4)) } });

  await failsWith(laptop.vault.revoke(stolen), "bad-input", "spoiled the recovery key");
  await laptop.vault.revoke(stolen, { newRecoveryKey: true });

  expect(log.device(stolen).state).toBe("revoked");
});

test("word of a move to the log's own address does not make a revocation fail", async () => {
  const { laptop, phone } = await household();
  const moves = [{ seat: 1, generation: 1, url: "https://log.example", logKey: toBase64Url(systemRandom(48)) }];
  await phone.run((session) => commit(session, { moves }));

  expect(await laptop.vault.revoke(await phone.id())).toMatchObject({ reached: ["https://log.example"], missed: [] });
});

test("a restore does not let a known copy in again", async () => {
  const { log, laptop, bank } = await household();
  const [backup, thief] = [log.backup(), laptop.copy()];
  await thief.vault.getPassword(bank.id);
  await laptop.vault.sync();
  log.restore(backup);

  await laptop.vault.acceptRestore();

  expect(log.device(await thief.id()).state).toBe("revoked");
  expect((await laptop.vault.getPassword(bank.id)).password).toBe("secret of bank.example");
});

test("once a copy has dealt a batch and used a passkey, the warning stands until the passkeys are replaced", async () => {
  const { log, laptop, passkey } = await household();
  const thief = laptop.copy();
  await dealBatch(thief);
  expect(await alertsOf(laptop)).not.toContain("exposed-passkeys");
  log.time += DAY;
  await thief.logsInWith(passkey);
  await laptop.vault.revoke(await laptop.id());
  log.time += 90 * DAY;
  expect(await alertsOf(laptop)).toContain("exposed-passkeys");

  const wanted = { rpId: "shop.example", userHandle: systemRandom(8), username: "adult", displayName: "" };
  await laptop.vault.createPasskey({ ...wanted, userVerified: true });
  await laptop.vault.remove(passkey.entry.id);

  expect(await alertsOf(laptop)).not.toContain("exposed-passkeys");
});

test("a revoked device's batch is a warning for a month, and an objection in time spares it", async () => {
  const { log, laptop, phone, passkey } = await household();
  await dealBatch(phone);
  await laptop.vault.object(log.data.batches.at(-1).id);
  await phone.logsInWith(passkey);
  const objected = { data: log.backup(), laptop: laptop.copy() };
  await dealBatch(phone);
  await phone.logsInWith(passkey);
  await laptop.vault.revoke(await phone.id());
  expect(await alertsOf(laptop)).toContain("exposed-passkeys");
  log.time += 31 * DAY;
  expect(await alertsOf(laptop)).not.toContain("exposed-passkeys");

  log.data = objected.data;
  await objected.laptop.vault.revoke(await phone.id());
  expect(await alertsOf(objected.laptop)).not.toContain("exposed-passkeys");
});

test("entries that do not open need not stop an export, and go in one step", async () => {
  const { laptop, phone } = await household();
  const junk = Array.from({ length: 3 }, () => ({
    ...{ kind: "password", id: toBase64Url(systemRandom(16)), name: "junk", origin: null, username: "" },
    ...{ createdAt: 0, sealed: toBase64Url(systemRandom(64)) },
  }));
  await phone.run((session) => commit(session, { add: junk }));
  const skipped = [];

  expect(await laptop.vault.exportPasswords((failure) => skipped.push(failure))).toHaveLength(2);
  expect(skipped).toHaveLength(3);
  await laptop.vault.remove(...junk.map(({ id }) => id));
  expect(await laptop.vault.exportPasswords()).toHaveLength(2);
});
