import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Bytes } from "../../encoding/bytes";
import type { VaultStorage } from "../../vault/ports";

// IndexedDB, because it can wait for the disk and content scripts cannot read it, unlike `chrome.storage.local`.

/** What the extension must know while the vault is locked. */
export interface Settings {
  readonly version: 1;
  /** Undefined until the vault is set up. */
  readonly logOrigins?: readonly string[];
  readonly lockMinutes: number;
}

interface Stores extends DBSchema {
  vault: { key: "sealed"; value: Bytes };
  settings: { key: "settings"; value: Settings };
}

let opened: Promise<IDBPDatabase<Stores>> | undefined;

function database(): Promise<IDBPDatabase<Stores>> {
  opened ??= openDB<Stores>("cloakroom vault", 1, {
    upgrade(created) {
      created.createObjectStore("vault");
      created.createObjectStore("settings");
    },
  });
  return opened;
}

/** The worker and every window of the extension share it. A lock ends with the context that held it. */
export const vaultStorage: VaultStorage = {
  read: async () => (await database()).get("vault", "sealed"),
  async write(sealed) {
    const transaction = (await database()).transaction("vault", "readwrite", { durability: "strict" });
    await Promise.all([transaction.store.put(sealed, "sealed"), transaction.done]);
  },
  exclusively: (work) => navigator.locks.request("vault", work),
};

export async function readSettings(): Promise<Settings> {
  return (await (await database()).get("settings", "settings")) ?? { version: 1, lockMinutes: 15 };
}

export async function changeSettings(change: Partial<Settings>): Promise<void> {
  await (await database()).put("settings", { ...(await readSettings()), ...change }, "settings");
}

export function forgetVault(): Promise<void> {
  return vaultStorage.exclusively(async () => {
    await changeSettings({ logOrigins: undefined });
    await (await database()).clear("vault");
  });
}
