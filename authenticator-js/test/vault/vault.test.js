import { sha256 } from "@noble/hashes/sha2.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fromBase64Url, toBase64Url } from "../../src/encoding/bytes";
import { Frontier } from "../../src/log/merkle";
import { originOf } from "../../src/vault/entries";
import { Vault } from "../../src/vault/vault";
import { treeRoot } from "../support/log";
import { failsWith, household, item, PASSPHRASE, TestDevice } from "../support/vault";

describe("everyday use", () => {
  test("both devices log in, and each sees which logins were its own", async () => {
    const { laptop, phone, bank, passkey } = await household();
    expect((await laptop.vault.getPassword(bank.id)).password).toBe("secret of bank.example");
    expect(await phone.logsInWith(passkey)).toBe(true);
    const logins = async ({ vault }) =>
      (await vault.history()).events
        .filter(({ site }) => site)
        .map(({ site, device, doneBy }) => [site, device.name, doneBy]);
    expect(await logins(laptop)).toEqual([
      ["https://bank.example", "Laptop", "this-device"],
      ["shop.example", "Phone", "other-device"],
    ]);
    expect((await logins(phone)).map((login) => login[2])).toEqual(["other-device", "this-device"]);
  });

  test("a changed password takes a new id, and the old one can be restored", async () => {
    const { laptop, phone, bank } = await household();
    const changed = await laptop.vault.changePassword(bank.id, item("bank.example", ' new, "päss"\n'));
    await phone.vault.sync();
    expect(changed.id).not.toBe(bank.id);
    expect((await phone.vault.getPassword(changed.id)).password).toBe(' new, "päss"\n');
    await failsWith(phone.vault.getPassword(bank.id), "bad-input", "removed");
    await phone.vault.restore(bank.id);
    expect((await phone.vault.getPassword(bank.id)).password).toBe("secret of bank.example");
  });

  test("an export gives every password for one record", async () => {
    const { laptop } = await household();
    const all = await laptop.vault.exportPasswords();
    expect(all.map(({ secret }) => secret.password)).toEqual(["secret of bank.example", "secret of mail.example"]);
    expect((await laptop.vault.history()).events.at(-1)).toMatchObject({ kind: "export", doneBy: "this-device" });
  });

  test("neither the log nor the device holds a password, and the log no name", async () => {
    const { log, laptop, bank } = await household();
    await laptop.vault.getPassword(bank.id);
    const decoded = (text) =>
      `${text} ${(text.match(/[\w-]{20,}/g) ?? []).map((part) => Buffer.from(part, "base64url"))}`;
    const heard = decoded(log.traffic.map(({ body }) => Buffer.from(body)).join());
    expect(heard).not.toMatch(/bank|shop\.example|Laptop|secret of/);
    const state = decoded(await laptop.run(async ({ state }) => JSON.stringify(state)));
    expect(state).toContain("bank.example");
    expect(state).not.toContain("secret of");
  });

  test("a change's size does not depend on the site", async () => {
    const { log, laptop } = await household();
    await laptop.vault.addPasswords([item("a.io", "x")]);
    await laptop.vault.addPasswords([item("a-rather-long-name-for-a-clinic.example", "x".repeat(60))]);
    expect(log.data.changes.at(-1).sealed.length).toBe(log.data.changes.at(-2).sealed.length);
  });

  test("the largest items still fit the log's limit on a change", async () => {
    const { log, laptop } = await household();
    const big = {
      name: "\0".repeat(1024),
      username: "\0".repeat(1024),
      url: "x".repeat(8192),
      password: "\0".repeat(4096),
      notes: "x".repeat(32_768),
    };
    await laptop.vault.addPasswords([big, big, { ...big, notes: "\n".repeat(32_768) }]);
    for (const { sealed } of log.data.changes) expect(fromBase64Url(sealed).length).toBeLessThanOrEqual(256 << 10);
    await failsWith(
      laptop.vault.addPasswords([item("a.example"), { ...big, notes: "x".repeat(32_769) }]),
      "bad-input",
      "notes",
    );
    expect(await laptop.vault.entries()).toHaveLength(6);
  });

  test("new passkey logins wait for objections, and the other device hears of them", async () => {
    const { log, laptop, phone, passkey } = await household();
    log.data.batches.find(({ spare, device }) => spare && device).remaining = 1;
    expect(await phone.vault.sync()).toMatchObject({ passkeyLoginsLeft: 1, alerts: [] });
    expect((await laptop.vault.sync()).alerts).toMatchObject([{ kind: "waiting-batch", device: await phone.id() }]);
    expect(await phone.logsInWith(passkey)).toBe(true);
    await failsWith(phone.logsInWith(passkey), "no-presignatures", "24 hours");
    log.time += 86_400;
    expect(await phone.logsInWith(passkey)).toBe(true);
  });
});

describe("the device's file", () => {
  test("opens with its passphrase in either normal form, and with no other", async () => {
    const { laptop } = await household();
    await laptop.vault.changePassphrase("crème brûlée".normalize("NFD"));
    await failsWith(laptop.vault.entries(), "wrong-passphrase", "changed");
    await failsWith(Vault.unlock(laptop.ports, PASSPHRASE), "wrong-passphrase");
    expect(await (await Vault.unlock(laptop.ports, "crème brûlée".normalize("NFC"))).entries()).toHaveLength(3);
  });

  test("is not replaced by a second enrolment", async () => {
    const { laptop } = await household();
    await failsWith(
      Vault.enroll(laptop.ports, { logUrls: ["log.example"], passphrase: PASSPHRASE, deviceName: "x" }),
      "already-enrolled",
    );
  });
});

describe("enrolment", () => {
  test.each([
    [{ logUrls: ["http://log.example"] }, "https://"],
    [{ passphrase: "short" }, "8 characters"],
    [{ deviceName: " " }, "name"],
  ])("refuses %o", async (wrong, message) => {
    const { log } = await household();
    const settings = { logUrls: ["log.example"], passphrase: PASSPHRASE, deviceName: "Tablet", ...wrong };
    await failsWith(Vault.enroll(new TestDevice(log, {}).ports, settings), "bad-input", message);
  });

  test("a wrong recovery key does not join", async () => {
    const { log } = await household();
    await expect(TestDevice.enrolled(log, { recoveryKey: "0".repeat(26) }, "Tablet")).rejects.toThrow(
      "not this vault's",
    );
    expect(log.data.devices).toHaveLength(2);
  });

  test("a login by another user is refused before it is used", async () => {
    const { log, laptop } = await household();
    log.tamper["POST /lookup"] = (found) => ({ ...found, account: toBase64Url(new Uint8Array(16)) });
    await failsWith(laptop.vault.exportPasswords(), "login-failed", "another user");
  });
});

test.each([
  ["https://Example.org:443/a?b#c", "https://example.org"],
  [" example.org/login ", "https://example.org"],
  ["example.org:8443", "https://example.org:8443"],
  ["http://localhost:8080/", "http://localhost:8080"],
  ["https://bank.example@evil.example", "https://evil.example"],
  ["bücher.example", "https://xn--bcher-kva.example"],
  ["android://hash@org.example.app/", null],
  ["javascript:alert(1)", null],
  ["adult@example.org", null],
  ["router", null],
])("the origin of %s is %s", (address, origin) => {
  expect(originOf(address)).toBe(origin);
});

test("a frontier gives RFC 6962's root", () => {
  fc.assert(
    fc.property(fc.array(fc.uint8Array(), { minLength: 1, maxLength: 70, size: "max" }), (contents) => {
      const leaves = contents.map((content) => sha256(content));
      expect(leaves.reduce((tree, leaf) => tree.append(leaf), new Frontier()).root()).toEqual(treeRoot(leaves));
    }),
    { numRuns: 30 },
  );
});
