// Prepares one-time codes after the command has ended, in a second process.

import { spawn } from "node:child_process";
import type { Vault } from "../vault/vault";
import type { Context } from "./context";
import { type Host, withoutOwnVariables } from "./host";

export const BACKGROUND = "CLOAKROOM_VAULT_BACKGROUND";
export const AHEAD_COMMAND = "prepare-ahead";
/** The process has the vault's key, so it must not linger, whatever the log does. */
export const AHEAD_LIFETIME_MS = 120_000;

/** The key goes through a pipe, because other programs can read arguments and the environment. */
export function prepareAhead({ host, folder }: Context, vault: Vault): void {
  if (/^(?:off|no|false|0)$/i.test(host.env[BACKGROUND] ?? "")) return;
  const env = { ...withoutOwnVariables(host.env), CLOAKROOM_VAULT: folder.path };
  host.detach(["totp", AHEAD_COMMAND], env, vault.sessionKey);
}

/** It gets none of the caller's streams, so `$(…)` and pipes end with the command. If it fails, the next code only takes longer. */
export function detaching(script: string): Host["detach"] {
  return (args, env, input) => {
    const child = spawn(process.execPath, [script, ...args], {
      env,
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
      windowsHide: true,
    });
    child.on("error", () => {}).unref();
    child.stdin?.on("error", () => {}).end(input);
  };
}
