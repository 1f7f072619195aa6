import { type Outcome, TO_BROWSER } from "./messages";
import type { PasskeyRequest } from "./request";

/** How many prompts a tab gets that the user does not take up. Further requests go to the browser, which has its own limits. */
const MAX_UNANSWERED = 5;
const UNANSWERED_MILLIS = 10 * 60_000;
const WINDOW = { width: 460, height: 640 };

/** In session storage, since the worker can be stopped while a prompt is open. */
interface TabPrompts {
  readonly version: 1;
  readonly unansweredAt: readonly number[];
  readonly request?: PasskeyRequest;
  readonly windowId?: number;
}

const PREFIX = "prompts:";
const exclusively = <T>(work: () => Promise<T>) => navigator.locks.request("prompts", work);
const write = (tabId: number, prompts: TabPrompts) => chrome.storage.session.set({ [PREFIX + tabId]: prompts });

async function read(tabId: number): Promise<TabPrompts> {
  const stored = await chrome.storage.session.get<Record<string, TabPrompts>>(PREFIX + tabId);
  return stored[PREFIX + tabId] ?? { version: 1, unansweredAt: [] };
}

/** Opens the tab's one prompt, in place of any that it has. Null means that the prompt will give the outcome. */
export function openPrompt(request: PasskeyRequest, now: number): Promise<Outcome | null> {
  return exclusively(async () => {
    const earlier = await read(request.tabId);
    const recent = earlier.unansweredAt.filter((time) => now - time < UNANSWERED_MILLIS);
    if (recent.length >= MAX_UNANSWERED) return TO_BROWSER;
    const prompts = { version: 1, unansweredAt: [...recent, now], request } as const;
    await write(request.tabId, prompts);
    if (earlier.windowId !== undefined) await chrome.windows.remove(earlier.windowId).catch(alreadyGone);
    const query = new URLSearchParams({ tab: String(request.tabId), id: request.id });
    const opened = await chrome.windows.create({ url: `prompt.html?${query}`, type: "popup", ...WINDOW });
    await write(request.tabId, { ...prompts, windowId: opened?.id });
    return null;
  });
}

/** Tells the page, in case the window was closed before it could connect. */
export function promptClosed(windowId: number): Promise<void> {
  return exclusively(async () => {
    const stored = await chrome.storage.session.get<Record<string, TabPrompts>>(null);
    const prompts = Object.entries(stored).find(
      ([key, value]) => key.startsWith(PREFIX) && value.windowId === windowId,
    )?.[1];
    if (!prompts?.request) return;
    const { id, tabId, documentId } = prompts.request;
    await write(tabId, { version: 1, unansweredAt: prompts.unansweredAt });
    chrome.tabs.sendMessage(tabId, { version: 1, type: "prompt-closed", id }, { documentId }).catch(alreadyGone);
  });
}

export function tabClosed(tabId: number): Promise<void> {
  return exclusively(() => chrome.storage.session.remove(PREFIX + tabId));
}

/** For the prompt: the request that its address names, unless a newer one has replaced it. */
export async function requestAt(query: URLSearchParams): Promise<PasskeyRequest | undefined> {
  const { request } = await read(Number(query.get("tab")));
  return request?.id === query.get("id") ? request : undefined;
}

/** The user took a prompt up, so the tab's earlier ones were no nuisance. */
export function promptAnswered(tabId: number): Promise<void> {
  return exclusively(async () => write(tabId, { ...(await read(tabId)), unansweredAt: [] }));
}

function alreadyGone(): void {}
