import { loadCurve } from "../../groups/mcl";
import type { Code } from "../../vault/entries";
import { VaultFailure } from "../../vault/failure";
import type { Progress } from "../../vault/reports";
import { Vault } from "../../vault/vault";
import { extensionPorts } from "../device/ports";
import { sessionKey } from "../device/session";

// Windows ask the worker to prepare codes ahead, because a popup may close at any moment.

const CODE_LOCK = "code";
const PROGRESS_CHANNEL = "preparation";
const MAX_PAUSE_MILLIS = 5000;
/** The browser stops a worker that has called none of its APIs for 30 seconds. */
const HEARTBEAT_MILLIS = 20_000;

interface Request {
  readonly version: 1;
  readonly type: "prepare";
  readonly afterCode: boolean;
}

export function prepareInBackground(afterCode = false): Promise<void> {
  return chrome.runtime.sendMessage({ version: 1, type: "prepare", afterCode } satisfies Request);
}

/** Content scripts can send messages too, and have their page's origin. */
export function isPreparationRequest(message: unknown, sender: chrome.runtime.MessageSender): message is Request {
  return (message as Partial<Request> | null)?.type === "prepare" && sender.origin === location.origin;
}

/** Asks for the next preparation before it starts, so the log sees one follow whether this works, fails or is cut short. */
export function fetchCode(vault: Vault, id: string, progress: Progress): Promise<Code> {
  return navigator.locks.request(CODE_LOCK, async () => {
    await prepareInBackground(true);
    // The code may have to wait for a preparation that the worker has begun.
    const worker = new BroadcastChannel(PROGRESS_CHANNEL);
    worker.onmessage = ({ data }) => progress(data);
    return vault.getCode(id, progress).finally(() => worker.close());
  });
}

/** In the worker. A failure waits for the next checkup or code, which says what is wrong. */
export async function prepareAhead(afterCode: boolean): Promise<void> {
  const heartbeat = setInterval(() => chrome.runtime.getPlatformInfo(), HEARTBEAT_MILLIS);
  const windows = new BroadcastChannel(PROGRESS_CHANNEL);
  try {
    if (afterCode) {
      await navigator.locks.request(CODE_LOCK, () => {});
      // This blurs how long the evaluation took, which is shorter if the log has spoilt it.
      const [draw = 0] = crypto.getRandomValues(new Uint16Array(1));
      await new Promise((resolve) => setTimeout(resolve, (draw / 2 ** 16) * MAX_PAUSE_MILLIS));
    }
    const key = await sessionKey(Date.now());
    if (!key) return;
    await loadCurve();
    await Vault.resume(extensionPorts(), key).prepareCodes((fraction) => windows.postMessage(fraction));
  } catch (error) {
    if (!(error instanceof VaultFailure)) throw error;
  } finally {
    clearInterval(heartbeat);
    windows.close();
  }
}
