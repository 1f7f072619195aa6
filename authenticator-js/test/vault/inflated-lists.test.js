// An honest device writes again what a thief wrote, and a log takes only so much in one change.
import { expect, test } from "vitest";
import { toBase64Url } from "../../src/encoding/bytes";
import { systemRandom } from "../../src/groups/random";
import { readChange } from "../../src/vault/change";
import { deviceId } from "../../src/vault/identity";
import { MAX_BARRED } from "../../src/vault/seats/sharing";
import { commit } from "../../src/vault/sync";
import { forgeEpoch, signedByPlanted } from "../support/forgery";
import { A, B, D } from "../support/network";
import { household, largerHousehold } from "../support/vault";

const madeUpIds = (length = MAX_BARRED) => Array.from({ length }, () => toBase64Url(systemRandom(16)));
const listAt = (device, host) => device.run(async ({ state }) => state.journal.starter.barred, host);
const asRevoked = (id) => ({ id, state: "revoked", addedAt: 0 });

test.for(["barred", "revoked"])("`%s` holds only ids, and only so many", (name) => {
  const ids = madeUpIds();
  expect(readChange({ [name]: ids })[name]).toEqual(ids);
  for (const list of [[toBase64Url(systemRandom(17))], ["a b"], [...ids, ids[0]]])
    expect(() => readChange({ [name]: list })).toThrow();
});

test("long ids do not keep a revocation from the honest log", async () => {
  const { log, laptop, phone } = await household([A, B], 2);
  const [stolen, signed] = [await phone.id(), await signedByPlanted(phone, A)];
  for (const letter of "xy") {
    const barred = Array.from({ length: 500 }, (_, index) => letter.repeat(400) + index);
    await forgeEpoch(phone, A, { barred, signed });
  }
  log.refuse(A, "POST /epochs");

  expect(await laptop.vault.revoke(stolen)).toMatchObject({ lockedOut: true });
  expect(log.at(B).device(stolen).state).toBe("revoked");
});

test("with both lists full, an epoch fits and names what the user revokes", async () => {
  const { log, laptop, phone } = await household([A, B], 1);
  const [stolen, junk] = [await phone.id(), [madeUpIds(), madeUpIds(), madeUpIds()]];
  for (const barred of junk) await forgeEpoch(phone, A, { barred });
  // The log lists them as devices too, and leaves the stolen one out.
  log.at(A).data.devices.splice(1, 1, ...junk[0].slice(1).map(asRevoked));

  expect(await laptop.vault.revoke(stolen, { newRecoveryKey: true })).toMatchObject({ missed: [] });

  for (const host of [A, B]) expect(await listAt(laptop, host)).toContain(stolen);
  expect(await listAt(laptop, A)).toHaveLength(MAX_BARRED);
});

test("made-up ids crowd neither the device nor the recovery key out of the list that catches a log up", async () => {
  const { log, laptop, phone, tablet } = await largerHousehold([A, B], 1);
  const [stolen, oldKey] = [await phone.id(), await laptop.run(async ({ state }) => deviceId(state.recovery))];
  await forgeEpoch(phone, A, { barred: madeUpIds() });
  await log.without([B], () => laptop.vault.revoke(stolen, { newRecoveryKey: true }));

  await tablet.vault.catchUp();

  expect(await listAt(tablet, B)).toEqual(expect.arrayContaining([stolen, oldKey]));
});

test("nor the device out of a sharing, even if a log lists them as devices", async () => {
  const { log, laptop, phone } = await household([A, B], 1);
  const [stolen, barred] = [await phone.id(), madeUpIds()];
  await forgeEpoch(phone, A, { barred });
  await laptop.vault.revoke(stolen);
  await laptop.vault.catchUp();
  log.at(A).tamper["GET /account"] = (view) => ({ ...view, devices: barred.map(asRevoked) });
  await laptop.vault.startMove(B, D);
  log.time += 86_400;

  await laptop.vault.finishMove();

  const sharing = await laptop.run(async (session) => session.sharing, D);
  expect(sharing.barred).toHaveLength(MAX_BARRED);
  expect(sharing.barred).toContain(stolen);
});

test("an entry or a device that is too large to copy does not stop a move", async () => {
  const { log, laptop, phone, bank } = await household([A, B], 1);
  const name = "x".repeat(log.at(A).maxChange);
  log.at(A).maxChange = Infinity;
  await phone.run((session) => {
    const entry = { ...session.state.journal.entries[bank.id], id: madeUpIds(1)[0], name };
    const { signingKey } = session.state.device;
    return commit(session, { add: [entry], devices: [{ ...session.state.recovery, signingKey, name }] });
  }, A);
  await laptop.vault.startMove(A, D);
  log.time += 86_400;

  expect(await laptop.vault.finishMove()).toMatchObject({ missed: [] });
  expect(await log.without([A, B], () => laptop.password(bank))).toBe("secret of bank.example");
});
