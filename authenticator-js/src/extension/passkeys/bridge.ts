import { NOT_ALLOWED, type Outcome, TO_BRIDGE, TO_BROWSER, TO_PAGE } from "./messages";

/** In characters. Browsers take at most 64 credential ids, of 1,023 bytes each. */
const MAX_REQUEST = 256 * 1024;

interface Pending {
  /** Unknown to the page. The prompt names it when it connects. */
  readonly id: string;
  readonly call: unknown;
  port?: chrome.runtime.Port;
}

/**
 * Carries a frame's passkey request to the worker, and the outcome back. The prompt connects straight to this document,
 * so the worker need not outlive the question, and either side sees the other go away.
 */
export function bridgePasskeys(): void {
  let pending: Pending | undefined;

  function end(request: Pending | undefined, outcome: Outcome): void {
    if (!request || request !== pending) return;
    pending = undefined;
    request.port?.disconnect();
    dispatchEvent(new CustomEvent(TO_PAGE, { detail: JSON.stringify({ version: 1, call: request.call, outcome }) }));
  }

  async function begin(text: string): Promise<void> {
    const { call, cancel, options } = JSON.parse(text);
    end(pending, NOT_ALLOWED);
    if (cancel) return;
    const request = { id: crypto.randomUUID(), call };
    pending = request;
    if (text.length > MAX_REQUEST || !mayAsk(options?.type)) return end(request, TO_BROWSER);
    try {
      const outcome = await chrome.runtime.sendMessage({ version: 1, type: "passkey", id: request.id, options });
      if (outcome) end(request, outcome);
    } catch {
      // The extension was updated or turned off under this page.
      end(request, TO_BROWSER);
    }
  }

  addEventListener(TO_BRIDGE, (event) => begin((event as CustomEvent<string>).detail));
  addEventListener("pagehide", () => end(pending, NOT_ALLOWED));
  chrome.runtime.onConnect.addListener((port) => {
    const request = pending;
    if (request?.id !== port.name) return port.disconnect();
    request.port = port;
    port.onMessage.addListener(({ outcome }) => end(request, outcome));
    port.onDisconnect.addListener(() => end(request, NOT_ALLOWED));
  });
  chrome.runtime.onMessage.addListener((message) => {
    if (message.type === "prompt-closed" && message.id === pending?.id) end(pending, NOT_ALLOWED);
  });
}

/** The worker sees the frame's origin and the tab's, but neither the frames between them nor the page's policy. */
function mayAsk(type: unknown): boolean {
  const policy = (document as { featurePolicy?: { allowsFeature(name: string): boolean } }).featurePolicy;
  return (
    [...location.ancestorOrigins].every((ancestor) => ancestor === origin) &&
    policy?.allowsFeature(`publickey-credentials-${type}`) !== false
  );
}
