/** A tab, and the origin that its address bar had. */
export interface Tab {
  readonly origin: string;
  readonly tabId: number;
}

/** A document that a message came from, on the browser's word. */
export interface Source extends Tab {
  readonly documentId: string;
}

/**
 * Undefined unless the sender is a web page on show, with the origin that its tab's address bar has. That leaves out
 * cross-origin and sandboxed frames, and pages that are prerendered or in the back-forward cache.
 */
export function sourceOf({
  origin,
  tab,
  documentId,
  documentLifecycle,
}: chrome.runtime.MessageSender): Source | undefined {
  if (tab?.id === undefined || !documentId || documentLifecycle !== "active") return undefined;
  return origin && origin === webOriginOf(tab.url) ? { origin, tabId: tab.id, documentId } : undefined;
}

export function webOriginOf(address: string | undefined): string | undefined {
  const url = URL.parse(address ?? "");
  return url && ["https:", "http:"].includes(url.protocol) ? url.origin : undefined;
}

/** HTTPS, or plain HTTP that never leaves this machine. */
export function isSecure(origin: string): boolean {
  const { protocol, hostname } = new URL(origin);
  return protocol === "https:" || /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}
