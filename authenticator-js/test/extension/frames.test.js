import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { bridgePasskeys } from "../../src/extension/passkeys/bridge";
import { TO_BRIDGE, TO_BROWSER, TO_PAGE } from "../../src/extension/passkeys/messages";
import { fields } from "../../src/extension/passwords/fields";

const SITE = "https://bank.example";

let frame, outcomes, runtime;

beforeEach(() => {
  frame = new EventTarget();
  outcomes = [];
  frame.addEventListener(TO_PAGE, ({ detail }) => outcomes.push(JSON.parse(detail).outcome));
  runtime = { sendMessage: vi.fn(), onConnect: { addListener: vi.fn() }, onMessage: { addListener: vi.fn() } };
  vi.stubGlobal("chrome", { runtime });
  vi.stubGlobal("origin", SITE);
  vi.stubGlobal("location", { ancestorOrigins: [SITE] });
  vi.stubGlobal("document", { querySelectorAll: vi.fn(() => []) });
  vi.stubGlobal("addEventListener", frame.addEventListener.bind(frame));
  vi.stubGlobal("dispatchEvent", frame.dispatchEvent.bind(frame));
  bridgePasskeys();
});
afterEach(() => vi.unstubAllGlobals());

function ask() {
  frame.dispatchEvent(new CustomEvent(TO_BRIDGE, { detail: JSON.stringify({ call: 1, options: { type: "get" } }) }));
}

function connect(name) {
  const port = { name, disconnect: vi.fn(), onMessage: { addListener: vi.fn() }, onDisconnect: { addListener() {} } };
  runtime.onConnect.addListener.mock.calls[0][0](port);
  return port;
}

test.each([
  ["inside a foreign frame", () => location.ancestorOrigins.unshift("https://ads.example")],
  ["whose policy forbids passkeys", () => Object.assign(document, { featurePolicy: { allowsFeature: () => false } })],
])("a frame %s leaves its request to the browser", (_, arrange) => {
  arrange();
  ask();
  expect(outcomes).toEqual([TO_BROWSER]);
  expect(runtime.sendMessage).not.toHaveBeenCalled();
});

test("only the prompt of the pending request is heard", () => {
  ask();
  const earlier = connect("the id of an earlier request");
  expect(earlier.disconnect).toHaveBeenCalled();
  expect(earlier.onMessage.addListener).not.toHaveBeenCalled();

  const own = connect(runtime.sendMessage.mock.calls[0][0].id);
  own.onMessage.addListener.mock.calls[0][0]({ outcome: TO_BROWSER });
  expect(outcomes).toEqual([TO_BROWSER]);
});

test("no form is looked for inside a foreign frame", async () => {
  await fields.report();
  expect(document.querySelectorAll).toHaveBeenCalledOnce();

  location.ancestorOrigins.unshift("https://ads.example");
  await fields.report();
  expect(document.querySelectorAll).toHaveBeenCalledOnce();
});
