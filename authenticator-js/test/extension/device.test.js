import "fake-indexeddb/auto";
import { describe, expect, test, vi } from "vitest";
import { checkUp } from "../../src/extension/device/checkup";
import { extensionPorts } from "../../src/extension/device/ports";
import { lock, postponeLock, sessionKey, startSession, wasJustVerified } from "../../src/extension/device/session";
import { changeSettings, readSettings } from "../../src/extension/device/storage";
import { fillEntry, fillNew, findLoginForm } from "../../src/extension/passwords/login-form";
import { VaultFailure } from "../../src/vault/failure";
import { SITE, senderAt, stubChrome } from "../support/extension";

const MINUTE = 60_000;
const KEY = Uint8Array.of(1, 2, 3);

describe("the session", () => {
  test("drops its key when it is due, even if the alarm is late", async () => {
    const { stored } = stubChrome();
    await startSession(KEY, 0);
    await postponeLock(10 * MINUTE);
    expect(await sessionKey(25 * MINUTE - 1)).toEqual(KEY);
    await postponeLock(25 * MINUTE);
    expect(await sessionKey(25 * MINUTE)).toBeUndefined();
    expect(stored.size).toBe(0);
  });

  test("stays locked when a window puts the lock off at the same moment", async () => {
    stubChrome();
    await startSession(KEY, 0);
    await Promise.all([postponeLock(1), lock()]);
    expect(await sessionKey(2)).toBeUndefined();
  });

  test("counts as verified only just after the passphrase, however busy the user is", async () => {
    stubChrome();
    await startSession(KEY, MINUTE);
    await postponeLock(2 * MINUTE);
    expect(await wasJustVerified(3 * MINUTE - 1)).toBe(true);
    expect(await wasJustVerified(3 * MINUTE)).toBe(false);
    expect(await wasJustVerified(0)).toBe(false);
  });
});

test.each([
  ["nothing", [], null, [""]],
  ["an alert", [{ kind: "deletion" }], null, ["!"]],
  ["one log of several down", [{ kind: "log-problem", code: "unreachable" }], null, []],
  ["one log of several cheating", [{ kind: "log-problem", code: "log-cheated" }], null, ["!"]],
  ["a cheating log", [], "log-cheated", ["!"]],
  ["a revocation", [], "revoked", ["!"]],
  ["an outage", [], "unreachable", []],
])("the badge after a checkup that finds %s", async (_, alerts, code, badges) => {
  const { action } = stubChrome();
  const sync = async () => (code ? Promise.reject(new VaultFailure(code, "")) : { alerts });
  await checkUp({ sync, history: async () => ({ problem: null }) });
  expect(action.setBadgeText.mock.calls.map(([{ text }]) => text)).toEqual(badges);
});

test("a log that the vault logs in at gets no passkey from it, even before it is one of the vault's", async () => {
  stubChrome().identity = { launchWebAuthFlow: async () => "landing" };
  await changeSettings({ logOrigins: ["https://old.example"] });
  await extensionPorts().browser.visit("https://new.example/log/hardware-key", "https://new.example/log");
  expect((await readSettings()).logOrigins).toEqual(["https://old.example", "https://new.example"]);
});

describe("filling", () => {
  const form = { origin: SITE, tabId: 7, documentId: "document", hasPassword: true };
  const entry = { id: "id", origin: SITE, username: "ada" };
  const newVault = () => ({ getPassword: vi.fn(async () => ({ password: "secret" })) });

  test("believes the browser about whose form it is, not the frame", async () => {
    const chrome = stubChrome();
    const report = (sender, hasFocus) => chrome.deliver({ type: "login-form", report: { ...form, hasFocus } }, sender);
    chrome.scripting.executeScript.mockImplementation(async () => {
      report(senderAt(SITE, { origin: "https://ads.example" }), true);
      report(senderAt(SITE, { origin: "null" }), true);
      report(senderAt("https://navigated.example"), true);
      report(senderAt(SITE, { tab: { id: 8, url: SITE } }), true);
      report(senderAt(SITE, { documentId: "own" }), false);
    });
    expect(await findLoginForm(7, SITE)).toMatchObject({ documentId: "own", hasFocus: false });
  });

  test.each(["https://example.org", "http://login.example.org", `${SITE}:8443`, null])(
    "fetches no password of %s",
    async (origin) => {
      stubChrome();
      const vault = newVault();
      await expect(fillEntry(vault, form, { ...entry, origin })).rejects.toThrow("another site");
      expect(vault.getPassword).not.toHaveBeenCalled();
    },
  );

  test("goes to the one document that was found, and says so if that has gone", async () => {
    const { executeScript } = stubChrome().scripting;
    executeScript.mockRejectedValue(new Error("No document with id document"));
    await expect(fillEntry(newVault(), form, entry)).rejects.toThrow("nothing was filled");
    expect(executeScript.mock.calls.map(([{ target }]) => target)).toEqual([{ tabId: 7, documentIds: ["document"] }]);
  });

  test("gives a site no new password that the vault failed to store", async () => {
    const { executeScript } = stubChrome().scripting;
    const vault = { addPasswords: () => Promise.reject(new VaultFailure("unreachable", "down")) };
    await expect(fillNew(vault, form, "ada", "secret")).rejects.toThrow("down");
    expect(executeScript).not.toHaveBeenCalled();
  });
});
