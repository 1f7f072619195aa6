import "fake-indexeddb/auto";
import { afterEach, describe, expect, test, vi } from "vitest";
import { fillCode } from "../../src/extension/codes/code-form";
import { codeFields } from "../../src/extension/codes/fields";
import { fetchCode, isPreparationRequest, prepareAhead } from "../../src/extension/codes/preparing";
import { scanPicture, scanTab, setupAmong } from "../../src/extension/codes/scanning";
import { lock, startSession } from "../../src/extension/device/session";
import { VaultFailure } from "../../src/vault/failure";
import { Vault } from "../../src/vault/vault";
import { SITE, senderAt, stubChrome } from "../support/extension";

const URI = "otpauth://totp/Bank:ada?secret=JBSWY3DPEHPK3PXP";

describe("reading a QR code", () => {
  test("takes the one key among a page's other QR codes", () => {
    expect(setupAmong(["https://apps.example/get", URI, URI], "")).toMatchObject({ issuer: "Bank", account: "ada" });
  });

  test.each([
    [[], "none here"],
    [["https://apps.example/get"], "holds no key"],
    [["WELCOME"], "holds no key"],
    [[URI, URI.replace("ada", "eve")], "several"],
    [[URI.replace("totp", "hotp")], "HOTP"],
    [["otpauth-migration://offline?data=AA"], "export of several accounts"],
  ])("refuses %j", (texts, reason) => {
    expect(() => setupAmong(texts, "none here")).toThrow(reason);
  });

  test("refuses a heavy file unread", async () => {
    await expect(scanPicture({ size: (32 << 20) + 1 })).rejects.toThrow("32 MB");
  });

  const shown = { active: true, url: `${SITE}/set-up`, windowId: 3 };
  test.each([
    ["is behind another", [{ ...shown, active: false }], 0],
    ["has gone to another site", [{ ...shown, url: "https://other.example/" }], 0],
    ["goes to another site meanwhile", [shown, { ...shown, url: "https://other.example/" }], 1],
  ])("reads nothing from a tab that %s", async (_, states, captures) => {
    const { tabs } = stubChrome();
    tabs.get = async () => states.shift();
    tabs.captureVisibleTab = vi.fn(async () => "data:image/png;base64,");
    await expect(scanTab({ tabId: 7, origin: SITE })).rejects.toThrow("tab has changed");
    expect(tabs.captureVisibleTab).toHaveBeenCalledTimes(captures);
  });
});

describe("filling a code", () => {
  const form = { origin: SITE, tabId: 7, documentId: "document" };

  test.each(["https://example.org", "http://login.example.org", `${SITE}:8443`, null])(
    "gives the page no code of %s",
    async (origin) => {
      const { executeScript } = stubChrome().scripting;
      await expect(fillCode(form, { origin }, { code: "123456" })).rejects.toThrow("another site");
      expect(executeScript).not.toHaveBeenCalled();
    },
  );

  /** A frame whose fields are all in plain view. */
  function frameWith(fields, ancestorOrigins = []) {
    const view = { getComputedStyle: () => ({ opacity: "1" }), scrollX: 0, scrollY: 0 };
    const ownerDocument = { defaultView: view, documentElement: { scrollWidth: 800 } };
    class Input extends EventTarget {
      focus() {}
      checkVisibility = () => true;
      getBoundingClientRect = () => ({ left: 0, right: 99, bottom: 30, width: 99, height: 30 });
      getRootNode = () => ({});
    }
    const blank = { type: "text", name: "", id: "", autocomplete: "", maxLength: -1, value: "", scrollTop: 0 };
    const inputs = fields.map((field) => Object.assign(new Input(), blank, { ownerDocument }, field));
    vi.stubGlobal("HTMLInputElement", Input);
    vi.stubGlobal("InputEvent", Event);
    vi.stubGlobal("origin", SITE);
    vi.stubGlobal("location", { ancestorOrigins });
    vi.stubGlobal("document", { querySelectorAll: () => inputs });
    return () => inputs.map(({ value }) => value);
  }

  test.each([
    { autocomplete: "one-time-code" },
    { name: "otp", type: "password" },
    { name: "app_totp" },
    { id: "totpPin", type: "tel" },
    { name: "user[twoFactorCode]" },
    { name: "verification-code", type: "number" },
    { name: "code" },
  ])("finds %j", (field) => {
    const values = frameWith([{ name: "postal_code" }, { name: "footprint" }, { name: "promoCode" }, field]);
    expect(codeFields.fill(SITE, "012345")).toBe(true);
    expect(values()).toEqual(["", "", "", "012345"]);
  });

  test("puts one digit in each box, if their number fits", () => {
    const values = frameWith(Array(6).fill({ maxLength: 1 }));
    expect(codeFields.fill(SITE, "01234567")).toBe(false);
    expect(codeFields.fill(SITE, "012345")).toBe(true);
    expect(values()).toEqual([..."012345"]);
  });

  test.each([
    ["another origin", "https://other.example", {}, []],
    ["a frame inside another site", SITE, {}, ["https://ads.example"]],
    ["a hidden field", SITE, { checkVisibility: () => false }, []],
  ])("fills nothing in %s", (_, expected, field, ancestors) => {
    const values = frameWith([{ name: "otp", ...field }], ancestors);
    expect(codeFields.fill(expected, "012345")).toBe(false);
    expect(values()).toEqual([""]);
  });
});

describe("preparing ahead", () => {
  afterEach(() => vi.useRealTimers());

  async function unlockedWorker() {
    const chrome = stubChrome();
    await startSession(Uint8Array.of(1), Date.now());
    const prepareCodes = vi.fn(async () => {});
    vi.spyOn(Vault, "resume").mockReturnValue({ prepareCodes });
    return { chrome, prepareCodes };
  }

  test("is for the extension's own windows to ask for", () => {
    vi.stubGlobal("location", { origin: "chrome-extension://own" });
    expect(isPreparationRequest({ type: "prepare" }, { origin: "chrome-extension://own" })).toBe(true);
    expect(isPreparationRequest({ type: "prepare" }, senderAt())).toBe(false);
  });

  test.each([
    ["works", async () => ({ code: "123456" })],
    ["fails", () => Promise.reject(new VaultFailure("log-cheated", "spoilt"))],
  ])("follows a code that %s, once that is over", async (_, outcome) => {
    const { chrome, prepareCodes } = await unlockedWorker();
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    let worker;
    chrome.runtime.sendMessage.mockImplementation(async ({ afterCode }) => {
      worker = prepareAhead(afterCode);
    });
    let preparedMeanwhile;
    async function getCode() {
      await vi.advanceTimersByTimeAsync(10_000);
      preparedMeanwhile = prepareCodes.mock.calls.length;
      return outcome();
    }
    await fetchCode({ getCode }, "id", () => {}).catch(() => {});
    await vi.advanceTimersByTimeAsync(5000);
    await worker;
    expect([preparedMeanwhile, prepareCodes.mock.calls.length]).toEqual([0, 1]);
  });

  test("does nothing once the vault is locked", async () => {
    const { prepareCodes } = await unlockedWorker();
    await lock();
    await prepareAhead(false);
    expect(prepareCodes).not.toHaveBeenCalled();
  });
});
