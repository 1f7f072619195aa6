import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { TO_BRIDGE, TO_PAGE } from "../../src/extension/passkeys/messages";
import { wrapCredentials } from "../../src/extension/passkeys/page-wrapper";

const challenge = Uint8Array.of(9, 1, 2, 3, 9).subarray(1, 4);
const user = { id: Uint8Array.of(1).buffer, name: "ada", displayName: "Ada" };
const creating = (changes) => ({ publicKey: { rp: {}, user, challenge, pubKeyCredParams: [], ...changes } });
const getting = (changes) => ({ publicKey: { challenge, ...changes } });

let native, credentials, sent, bridge;

beforeEach(() => {
  vi.useFakeTimers();
  native = { create: vi.fn(async () => "native"), get: vi.fn(async () => "native") };
  credentials = { ...native };
  sent = [];
  bridge = new EventTarget();
  bridge.addEventListener(TO_BRIDGE, ({ detail }) => sent.push(JSON.parse(detail)));
  wrapCredentials(credentials, bridge);
});
afterEach(() => vi.useRealTimers());

function answer(outcome, call = sent.at(-1).call) {
  bridge.dispatchEvent(new CustomEvent(TO_PAGE, { detail: JSON.stringify({ call, outcome }) }));
}

test.each([
  ["no options", "get", undefined],
  ["a password", "get", { password: true }],
  ["a password or a passkey", "get", { ...getting(), password: true }],
  ["conditional mediation", "get", { ...getting(), mediation: "conditional" }],
  ["a conditional upgrade", "create", { ...creating(), mediation: "conditional" }],
  ["RS256 alone", "create", creating({ pubKeyCredParams: [{ type: "public-key", alg: -257 }] })],
  ["a security key", "create", creating({ authenticatorSelection: { authenticatorAttachment: "cross-platform" } })],
  ["a new PRF", "create", creating({ extensions: { prf: {} } })],
  ["a PRF's output", "get", getting({ extensions: { prf: { eval: { first: challenge } } } })],
  ["a large blob", "create", creating({ extensions: { largeBlob: { support: "required" } } })],
  ["only unknown credential types", "get", getting({ allowCredentials: [{ type: "other", id: challenge }] })],
  ["a challenge that is text", "get", getting({ challenge: "AQID" })],
  ["no user", "create", creating({ user: undefined })],
])("a request with %s reaches the browser untouched and at once", (_, method, options) => {
  credentials[method](options);
  expect(native[method].mock.calls[0][0]).toBe(options);
  expect(sent).toEqual([]);
});

test("the user's choice of the browser's own passes the same options on", async () => {
  const options = getting({ allowCredentials: [{ type: "public-key", id: user.id }] });
  const result = credentials.get(options);
  expect(sent[0].options).toEqual({ type: "get", challenge: "AQID", credentialIds: ["AQ"] });
  answer({ kind: "browser" });
  expect(await result).toBe("native");
  expect(native.get.mock.calls[0][0]).toBe(options);
});

test("an abort rejects with its reason and withdraws the request, whose late answer is not the next one's", async () => {
  const controller = new AbortController();
  const first = credentials.get({ ...getting(), signal: controller.signal });
  controller.abort("enough");
  const second = credentials.get(getting());
  await expect(first).rejects.toBe("enough");
  expect(sent[1]).toMatchObject({ cancel: true });
  answer({ kind: "browser" }, sent[0].call);
  answer({ kind: "error", name: "InvalidStateError" });
  await expect(second).rejects.toMatchObject({ name: "InvalidStateError", code: 11 });
});

test("a request that is already aborted is never sent", async () => {
  await expect(credentials.get({ ...getting(), signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: "AbortError",
  });
  expect(sent).toEqual([]);
});

test.each([
  [60_000, 60_000],
  [1, 10_000],
  [undefined, 300_000],
  [2 ** 40, 600_000],
])("a timeout of %s ends the request after %s ms", async (timeout, millis) => {
  const result = credentials.get(getting({ timeout }));
  vi.advanceTimersByTime(millis - 1);
  expect(sent).toHaveLength(1);
  vi.advanceTimersByTime(1);
  expect(sent[1]).toMatchObject({ cancel: true });
  await expect(result).rejects.toMatchObject({ name: "NotAllowedError" });
});

test("a second request is refused while one is pending", async () => {
  credentials.get(getting());
  await expect(credentials.create(creating())).rejects.toMatchObject({ name: "OperationError" });
  expect(sent).toHaveLength(1);
});
