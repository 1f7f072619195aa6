import { expect, test } from "vitest";
import { fromBase64Url, toBase64Url } from "../../src/encoding/bytes";
import { systemRandom } from "../../src/groups/random";
import { json } from "../../src/log/transport";
import { append, lengthOf, sealChange } from "../../src/vault/journal";
import { failsWith, household, item, TestDevice } from "../support/vault";

const alertsOf = async ({ vault }) => (await vault.sync()).alerts.map(({ kind }) => kind);

test("an id that the log hides and then gives out again is refused", async () => {
  const { log, laptop, phone } = await household();
  const [broker] = await phone.vault.addPasswords([item("broker.example")]);
  log.tamper["GET /account"] = (view) => {
    delete log.tamper["GET /account"];
    return { ...view, journalLength: view.journalLength - 1 };
  };
  log.tamper["POST /passwords/ids"] = () => log.draw([fromBase64Url(broker.id)]);

  await failsWith(laptop.vault.addPasswords([item("forum.example")]), "log-cheated", "another password has");
});

test("a removal that the log reveals in mid-login does not show it which password was wanted", async () => {
  const { log, laptop, phone, bank, mail } = await household();
  await phone.vault.changePassword(bank.id, item("bank.example", "new"));
  const honest = log.routes["POST /passwords/login"];
  const attempt = async ({ id }) => {
    let logins = 0;
    log.routes["POST /passwords/login"] = (...request) => (logins++ ? honest(...request) : log.refuse("stale"));
    log.data.lists = {};
    const start = log.traffic.length;
    const outcome = await laptop
      .copy()
      .vault.getPassword(id)
      .catch((failure) => failure);
    return { outcome, traffic: log.traffic.slice(start).map(({ route, body }) => [route, body.length]) };
  };

  const [changed, other] = [await attempt(bank), await attempt(mail)];

  expect(changed.traffic).toEqual(other.traffic);
  expect([changed.outcome.code, other.outcome.password]).toEqual(["bad-input", "secret of mail.example"]);
});

test.for([
  ["are missing", 0],
  ["were replaced by ones that it has verified", 3],
])("a device notices that another's records %s", async ([, ownLogins]) => {
  const { log, laptop, phone, bank } = await household();
  const shared = log.backup();
  await phone.vault.getPassword(bank.id);
  await phone.vault.addPasswords([item("forum.example")]);
  const { changes } = log.data;
  log.data = shared;
  for (let login = 0; login < ownLogins; login++) await laptop.vault.getPassword(bank.id);
  await laptop.vault.sync();
  log.data.changes = changes;

  expect((await laptop.vault.history()).problem).toMatchObject({
    message: expect.stringContaining("different records"),
  });
});

test("a thief can neither frame the log with a head nor revoke through an ordinary change", async () => {
  const { laptop, phone } = await household();
  const victim = await laptop.id();
  await phone.run(async (session) => {
    const { journal, keyring, trail } = session.state;
    const seen = { ...trail.verified.head, root: toBase64Url(systemRandom(32)) };
    const next = { epoch: 0, sealed: await sealChange(journal, keyring, { seen, revoked: [victim] }, systemRandom) };
    await session.step(json("/journal", { ...next, position: lengthOf(journal) }));
    await append(session.state, next);
  });

  expect((await laptop.vault.history()).problem).toBeNull();
  expect(await laptop.run(async ({ state }) => state.revoked)).toEqual([]);
});

test("a device that has caught the log going back stays stopped until its user accepts that", async () => {
  const { log, laptop, phone, bank } = await household();
  await laptop.vault.getPassword(bank.id);
  log.data.records.pop();
  await failsWith(laptop.vault.sync(), "rollback");
  await phone.vault.getPassword(bank.id);

  await failsWith(laptop.vault.getPassword(bank.id), "rollback");
  await laptop.vault.acceptRestore();
  expect((await laptop.vault.getPassword(bank.id)).password).toBe("secret of bank.example");
});

test("a log cannot bring a revoked device back through a device that missed the revocation", async () => {
  const { log, user, laptop, phone } = await household();
  const tablet = await TestDevice.enrolled(log, user, "Tablet");
  const stolen = await phone.id();
  await laptop.vault.revoke(stolen);
  log.device(stolen).state = "active";

  await tablet.vault.revoke(await laptop.id());

  expect(log.device(stolen).envelope).toBeUndefined();
});

test("a log that forgets a device cannot have it spend its spare twice", async () => {
  const { log, user, passkey } = await household();
  const before = log.backup();
  const tablet = await TestDevice.enrolled(log, user, "Tablet");
  await tablet.logsInWith(passkey);
  log.data = before;
  await tablet.vault.acceptRestore();

  await failsWith(tablet.logsInWith(passkey), "no-presignatures");
});

test("a restore does not bring a retired recovery key back through a device that missed its replacement", async () => {
  const { log, user, laptop, phone } = await household();
  const tablet = await TestDevice.enrolled(log, user, "Tablet");
  const desktop = await TestDevice.enrolled(log, user, "Desktop");
  const backup = log.backup();
  await laptop.vault.revoke(await tablet.id());
  await phone.vault.sync();
  await laptop.vault.revoke(await desktop.id(), { newRecoveryKey: true });
  const { signingKey } = log.data.recovery;
  log.restore(backup);

  await laptop.vault.acceptRestore();
  await phone.vault.acceptRestore();

  expect(log.data.recovery.signingKey).toBe(signingKey);
  expect([await alertsOf(laptop), await alertsOf(phone)]).toMatchObject([
    expect.not.arrayContaining(["recovery-key"]),
    expect.arrayContaining(["recovery-key"]),
  ]);
});

test("a head that misdates its last record is refused", async () => {
  const { log, laptop, phone, bank } = await household();
  log.time += 100;
  await phone.vault.getPassword(bank.id);
  log.headTime = log.time - 100;

  await failsWith(laptop.vault.sync(), "log-cheated", "head's time");
});

test("an export whose head has not grown is discarded", async () => {
  const { log, laptop } = await household();
  const head = log.head();
  log.tamper["POST /passwords/export"] = (answer) => ({ ...answer, head });

  await failsWith(laptop.vault.exportPasswords(), "rollback");
});

test("a device does not join again with keys from before a revocation that it knows", async () => {
  const { log, laptop, phone } = await household();
  const before = log.backup();
  await laptop.vault.revoke(await phone.id());
  log.data = before;

  await failsWith(laptop.vault.rejoin(), "rollback", "forgotten a revocation");
});

test("a device that joined a restored log is not kept by the revocation that the log forgot", async () => {
  const { log, user, laptop, phone } = await household();
  const backup = log.backup();
  await laptop.vault.revoke(await phone.id());
  log.restore(backup);
  const planted = await TestDevice.enrolled(log, user, "Planted");

  await laptop.vault.acceptRestore();

  expect(log.device(await planted.id()).state).toBe("revoked");
});
