import { systemRandom } from "../../groups/random";
import { VaultFailure } from "../../vault/failure";
import type { LoginBrowser, RecoveryPrompts, VaultPorts } from "../../vault/ports";
import { text } from "../screens/messages";
import { vaultStorage } from "./storage";

const loginWindow: LoginBrowser = {
  redirectUri: async () => chrome.identity.getRedirectURL("callback"),
  async visit(url) {
    try {
      return String(await chrome.identity.launchWebAuthFlow({ url, interactive: true }));
    } catch (cause) {
      throw new VaultFailure("login-failed", text("login.failed", { reason: (cause as Error).message }), { cause });
    }
  },
};

const refuse = () => Promise.reject(new Error("Only the vault's own tab asks about the recovery key"));

export function extensionPorts(recovery: RecoveryPrompts = { keep: refuse, ask: refuse }): VaultPorts {
  return {
    storage: vaultStorage,
    browser: loginWindow,
    recovery,
    // With host permissions, the browser would otherwise add the user's cookies.
    fetch: (input, init) => fetch(input, { ...init, credentials: "omit" }),
    random: systemRandom,
    now: () => Date.now(),
  };
}
