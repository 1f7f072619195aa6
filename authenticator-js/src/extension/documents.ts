import { type Source, sourceOf, type Tab } from "./sender";

/**
 * What `ask` makes the tab's frames send as messages of that `type`, so that the browser says whose each is. Only frames that have the
 * tab's own `origin` count.
 */
export async function reportsFrom<Report>(
  { tabId, origin }: Tab,
  type: string,
  ask: () => Promise<void>,
): Promise<(Report & Source)[]> {
  const reports: (Report & Source)[] = [];
  const collect = (message: { type: string; report: Report }, sender: chrome.runtime.MessageSender) => {
    const source = sourceOf(sender);
    if (message.type !== type || source?.tabId !== tabId || source.origin !== origin) return;
    reports.push({ ...message.report, ...source });
  };
  const everywhere = { target: { tabId, allFrames: true }, injectImmediately: true };
  chrome.runtime.onMessage.addListener(collect);
  try {
    await chrome.scripting.executeScript({ ...everywhere, files: ["fields.js"] });
    await chrome.scripting.executeScript({ ...everywhere, func: ask });
    return reports;
  } catch {
    // The browser keeps extensions out of its error pages, its store, and sites that the user has excepted.
    return [];
  } finally {
    chrome.runtime.onMessage.removeListener(collect);
  }
}

/** Undefined if the document has gone. */
export async function inDocument<Arguments extends unknown[]>(
  { tabId, documentId }: Source,
  func: (...args: Arguments) => unknown,
  ...args: Arguments
): Promise<unknown> {
  const target = { tabId, documentIds: [documentId] };
  const results = await chrome.scripting.executeScript({ target, injectImmediately: true, func, args }).catch(() => []);
  return results[0]?.result;
}
