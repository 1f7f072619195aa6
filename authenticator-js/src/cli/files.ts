import { randomUUID } from "node:crypto";
import { open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import type { Readable } from "node:stream";
import { Failure } from "./failure";

/** Makes an owner-only file, and fails if there is one, or a link in its place. */
export async function createPrivately(path: string, content: Uint8Array): Promise<void> {
  const file = await open(path, "wx", 0o600);
  try {
    await file.writeFile(content);
    await file.sync();
  } catch (error) {
    await rm(path);
    throw error;
  } finally {
    await file.close();
  }
}

/** After a crash the file has its old content or the new, and once this resolves, the new. */
export async function replacePrivately(path: string, content: Uint8Array): Promise<void> {
  const draft = `${path}.${randomUUID()}.draft`;
  await createPrivately(draft, content);
  try {
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
  // Windows cannot flush a folder.
  if (process.platform === "win32") return;
  const folder = await open(dirname(path), "r");
  await folder.sync().finally(() => folder.close());
}

/** Stops reading once `limit` is passed, so the caller refuses an endless input like any other that is too long. */
export async function readJustPast(limit: number, stream: Readable): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > limit) break;
  }
  return Buffer.concat(chunks);
}

/** Without the one line break that `echo` and editors end a text with. */
export async function readText(what: string, limit: number, stream: Readable): Promise<string> {
  const bytes = await readJustPast(limit + 2, stream);
  if (bytes.length > limit + 2) throw new Failure("bad-input", `${what} is longer than ${limit} bytes.`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r?\n$/, "");
  } catch {
    throw new Failure("bad-input", `${what} is not UTF-8 text.`);
  }
}
