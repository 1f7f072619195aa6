import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Bytes } from "../../encoding/bytes";
import type { BlobStore } from "../../vault/ports";

interface Stores extends DBSchema {
  blobs: { key: string; value: Bytes };
}

let opened: Promise<IDBPDatabase<Stores>> | undefined;

/** A database of its own, so that writing megabytes holds up no login. */
function database(): Promise<IDBPDatabase<Stores>> {
  opened ??= openDB<Stores>("cloakroom preparations", 1, { upgrade: (created) => created.createObjectStore("blobs") });
  return opened;
}

/** The worker and the windows share the lock, so no two of them prepare at once. */
export const blobStore: BlobStore = {
  names: async () => (await database()).getAllKeys("blobs"),
  read: async (name) => (await database()).get("blobs", name),
  async write(name, sealed) {
    await (await database()).put("blobs", sealed, name);
  },
  remove: async (name) => (await database()).delete("blobs", name),
  exclusively: (work) => navigator.locks.request("preparation", work),
};

export function forgetBlobs(): Promise<void> {
  return blobStore.exclusively(async () => (await database()).clear("blobs"));
}
