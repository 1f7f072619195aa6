import { useEffect, useState } from "preact/hooks";
import type { Entry } from "../../vault/entries";
import type { VaultPorts } from "../../vault/ports";
import { Vault } from "../../vault/vault";
import { onKeyChange, sessionKey, startSession } from "../device/session";
import { changeSettings } from "../device/storage";

export type VaultState = Vault | "loading" | "not-set-up" | "locked";

/** Follows the lock, whichever window changes it. */
export function useVault(ports: VaultPorts): VaultState {
  const [state, setState] = useState<VaultState>("loading");
  useEffect(() => {
    async function load() {
      const isSetUp = await ports.storage.read();
      const key = await sessionKey(ports.now());
      setState(!isSetUp ? "not-set-up" : key ? Vault.resume(ports, key) : "locked");
    }
    load();
    return onKeyChange(load);
  }, [ports]);
  return state;
}

/** For a vault that the passphrase has just opened. */
export async function keepUnlocked(vault: Vault): Promise<void> {
  await changeSettings({ logOrigins: (await vault.logUrls()).map((url) => new URL(url).origin) });
  await startSession(vault.sessionKey, Date.now());
}

export interface Listing {
  readonly entries: Entry[] | undefined;
  /** The log has been asked. */
  readonly synced: boolean;
  /** It gave no answer that could be used, so what other devices have added may be missing. */
  readonly isStale: boolean;
  reload(): Promise<void>;
}

/** What this device has at once, and then what the log adds. Whatever needs the log later says why that failed. */
export function useEntries(vault: Vault): Listing {
  const [entries, setEntries] = useState<Entry[]>();
  const [synced, setSynced] = useState(false);
  const [isStale, setStale] = useState(false);
  const reload = async () => setEntries(await vault.entries());
  useEffect(() => {
    reload()
      .then(() => vault.sync())
      .then(reload, () => setStale(true))
      .then(() => setSynced(true));
  }, [vault]);
  return { entries, synced, isStale, reload };
}
