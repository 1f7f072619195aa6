import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Bytes } from "../encoding/bytes";
import type { BlobStore } from "../vault/ports";
import { isSystemError } from "./failure";
import { replacePrivately } from "./files";
import { LONGEST_RETRY_MS, withFolderLock } from "./folder-lock";

export const BLOB_FOLDER = "prepared-codes";

const NAME = /^[\da-f]{32}$/;
const PATIENCE_MS = 120_000;

/** The prepared one-time codes, in a folder inside the vault's. */
export class BlobFolder implements BlobStore {
  private readonly path: string;
  private givesWay = false;

  constructor(vaultFolder: string) {
    this.path = join(vaultFolder, BLOB_FOLDER);
  }

  async names(): Promise<string[]> {
    return (await unlessMissing(readdir(this.path)))?.filter((name) => NAME.test(name)) ?? [];
  }

  async read(name: string): Promise<Bytes | undefined> {
    const content = await unlessMissing(readFile(this.fileOf(name)));
    return content && new Uint8Array(content);
  }

  async write(name: string, sealed: Bytes): Promise<void> {
    await ensureFolder(this.path);
    await replacePrivately(this.fileOf(name), sealed);
  }

  async remove(name: string): Promise<void> {
    await rm(this.fileOf(name), { force: true });
  }

  async exclusively<T>(work: () => Promise<T>): Promise<T> {
    // A command that waits for the preparation just finished must get its turn before the next one starts.
    if (this.givesWay) await sleep(LONGEST_RETRY_MS + 50);
    await ensureFolder(this.path);
    return withFolderLock(this.path, PATIENCE_MS, async () => {
      const drafts = (await readdir(this.path)).filter((name) => name.endsWith(".draft"));
      for (const draft of drafts) await rm(join(this.path, draft));
      return work();
    });
  }

  /** Runs `work` unless another background process is at it. Two that start together settle within `patienceMs` which goes on. */
  async inBackground(patienceMs: number, work: () => Promise<void>): Promise<void> {
    const claims = join(this.path, "background");
    await ensureFolder(this.path);
    await ensureFolder(claims);
    this.givesWay = true;
    await withFolderLock(claims, patienceMs, work);
  }

  private fileOf(name: string): string {
    if (!NAME.test(name)) throw new RangeError("A blob's name is 32 hex digits");
    return join(this.path, name);
  }
}

/** Not its parents: a background process must not bring back a vault's folder that the user has deleted. */
async function ensureFolder(path: string): Promise<void> {
  await mkdir(path, { mode: 0o700 }).catch((error) => {
    if (!isSystemError(error, "EEXIST")) throw error;
  });
}

function unlessMissing<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error) => (isSystemError(error, "ENOENT") ? undefined : Promise.reject(error)));
}
