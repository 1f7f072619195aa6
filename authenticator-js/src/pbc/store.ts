import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { toBase64Url } from "../encoding/bytes";
import type { StoredCredential } from "./credential";

/** Whose a credential is: a handle that survives renaming, and what they may type to log in. */
export interface Owner {
  readonly account: string;
  readonly names: readonly string[];
}

/** A user has two of these from when a new credential is stored until the realm is heard to say which is live. */
export interface Entry extends Owner {
  readonly realm: string;
  readonly credential: StoredCredential;
  readonly storedAt: number;
}

interface Schema extends DBSchema {
  credentials: { key: string; value: Entry };
}

export function uidOf(entry: Entry): string {
  return toBase64Url(entry.credential.uid);
}

/** This browser's credentials. Each is written by itself, so that two tabs cannot undo each other's work. */
export class Store {
  private constructor(private readonly database: IDBPDatabase<Schema>) {}

  static async open(): Promise<Store> {
    const upgrade = (database: IDBPDatabase<Schema>) => void database.createObjectStore("credentials");
    return new Store(await openDB<Schema>("cloakroom-device-passwords", 1, { upgrade }));
  }

  /** The newest first. */
  async entriesOf(realm: string): Promise<Entry[]> {
    const all = await this.database.getAll("credentials");
    return all.filter((entry) => entry.realm === realm).sort((one, other) => other.storedAt - one.storedAt);
  }

  /** Is on the disk when it returns, because the realm may then retire the only other credential. */
  async change({ keep, drop = [] }: { keep?: Entry | undefined; drop?: readonly Entry[] }): Promise<void> {
    const { store, done } = this.database.transaction("credentials", "readwrite", { durability: "strict" });
    await Promise.all([...drop.map((entry) => store.delete(uidOf(entry))), keep && store.put(keep, uidOf(keep)), done]);
  }
}
