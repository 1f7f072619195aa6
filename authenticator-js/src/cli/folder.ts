import { chmod, mkdir, readdir, readFile, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Bytes } from "../encoding/bytes";
import type { VaultStorage } from "../vault/ports";
import { BLOB_FOLDER } from "./blobs";
import { isSystemError } from "./failure";
import { replacePrivately } from "./files";
import { withFolderLock } from "./folder-lock";
import type { Host } from "./host";

const FILE = "vault.sealed";
const PATIENCE_MS = 120_000;

export function folderOf(env: Host["env"]): string {
  return resolve(env.CLOAKROOM_VAULT || join(dataFolder(env), "cloakroom", "vault"));
}

function dataFolder(env: Host["env"]): string {
  if (env.XDG_DATA_HOME) return env.XDG_DATA_HOME;
  if (process.platform === "win32" && env.LOCALAPPDATA) return env.LOCALAPPDATA;
  return join(homedir(), process.platform === "darwin" ? "Library/Application Support" : ".local/share");
}

export class VaultFolder implements VaultStorage {
  constructor(readonly path: string) {}

  async read(): Promise<Bytes | undefined> {
    try {
      return new Uint8Array(await readFile(join(this.path, FILE)));
    } catch (error) {
      if (isSystemError(error, "ENOENT")) return undefined;
      throw error;
    }
  }

  write(sealed: Bytes): Promise<void> {
    return replacePrivately(join(this.path, FILE), sealed);
  }

  async exclusively<T>(work: () => Promise<T>): Promise<T> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    return withFolderLock(this.path, PATIENCE_MS, async () => {
      await this.tidy();
      return work();
    });
  }

  private async tidy(): Promise<void> {
    const names = await readdir(this.path);
    // A killed process's draft would keep secrets under a passphrase that has since been changed.
    const drafts = names.filter((name) => name.startsWith(`${FILE}.`) && name.endsWith(".draft"));
    for (const draft of drafts) await rm(join(this.path, draft));
    // A folder that holds other things is not ours to close, nor is one that another user owns. The file is private anyway.
    if (!names.every((name) => name.startsWith(FILE) || name.startsWith("lock.") || name === BLOB_FOLDER)) return;
    await chmod(this.path, 0o700).catch((error) => {
      if (!isSystemError(error, "EPERM")) throw error;
    });
  }
}
