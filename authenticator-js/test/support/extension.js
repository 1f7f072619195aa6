import { vi } from "vitest";

export const SITE = "https://login.example.org";

/** What the browser says of a message from the top frame of the active tab. */
export function senderAt(origin = SITE, changes = {}) {
  const tab = { id: 7, url: `${origin}/path`, active: true };
  return { origin, tab, documentId: "document", documentLifecycle: "active", ...changes };
}

/** The parts of Chrome that the extension's worker and windows use, in memory. */
export function stubChrome() {
  const stored = new Map();
  const listeners = new Set();
  let windows = 0;
  const queues = new Map();
  const chrome = {
    stored,
    storage: {
      session: {
        get: async (key) => Object.fromEntries([...stored].filter(([name]) => key === null || name === key)),
        set: async (items) => {
          for (const [name, value] of Object.entries(items)) stored.set(name, JSON.parse(JSON.stringify(value)));
        },
        remove: async (key) => stored.delete(key),
      },
    },
    runtime: {
      sendMessage: vi.fn(async () => {}),
      onMessage: {
        addListener: (listener) => listeners.add(listener),
        removeListener: (listener) => listeners.delete(listener),
      },
    },
    deliver(message, sender) {
      for (const listener of listeners) listener(message, sender);
    },
    alarms: { create: vi.fn() },
    action: { setBadgeText: vi.fn(), setBadgeBackgroundColor: vi.fn(), setTitle: vi.fn() },
    windows: { create: vi.fn(async () => ({ id: ++windows })), remove: vi.fn(async () => {}) },
    tabs: { sendMessage: vi.fn(async () => {}) },
    scripting: { executeScript: vi.fn(async () => [{ result: true }]) },
  };
  const request = (name, work) => {
    const result = Promise.resolve(queues.get(name)).then(work);
    queues.set(
      name,
      result.catch(() => {}),
    );
    return result;
  };
  vi.stubGlobal("chrome", chrome);
  vi.stubGlobal("navigator", { locks: { request } });
  return chrome;
}
