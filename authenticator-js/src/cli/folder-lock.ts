import { createHash, randomInt, randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { hostname, uptime } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, isSystemError } from "./failure";

// Node has no flock. Each contender writes a claim of its own, then looks for others: of two that overlap, at least one sees
// the other and steps back. Nobody takes over a shared file, so clearing a dead process's claim cannot race, and a process
// that is only suspended keeps its turn.

const CLAIM = /^lock\.(?<host>[\da-f]+)\.(?<pid>\d+)\.(?<time>\d+)\./;
const HOST = createHash("sha256").update(hostname()).digest("hex").slice(0, 12);
/** Whether another machine's or container's process still runs cannot be asked. */
const FOREIGN_CLAIM_MS = 10 * 60_000;
const CLOCK_SLACK_MS = 60_000;
export const LONGEST_RETRY_MS = 300;

/** Their paths, by name. */
const ownClaims = new Map<string, string>();

// A background process ends at its deadline. In a container that reaps no orphans, it would then seem to run for ever.
process.on("exit", () => {
  for (const path of ownClaims.values()) rmSync(path, { force: true });
});

export async function withFolderLock<T>(folder: string, patienceMs: number, work: () => Promise<T>): Promise<T> {
  const started = performance.now();
  for (let attempt = 1; ; attempt++) {
    const claim = `lock.${HOST}.${process.pid}.${Date.now()}.${randomUUID()}`;
    let rival: string | undefined;
    ownClaims.set(claim, join(folder, claim));
    try {
      await writeFile(join(folder, claim), "", { flag: "wx", mode: 0o600 });
      rival = await liveRival(folder, claim);
      if (!rival) return await work();
    } finally {
      await rm(join(folder, claim), { force: true });
      ownClaims.delete(claim);
    }
    if (performance.now() - started > patienceMs) {
      const pid = CLAIM.exec(rival)?.groups?.pid;
      throw new Failure("busy", `Process ${pid} is using the vault. If it is not, delete ${join(folder, rival)}.`);
    }
    await sleep(randomInt(5, Math.min(20 * attempt, LONGEST_RETRY_MS)));
  }
}

async function liveRival(folder: string, own: string): Promise<string | undefined> {
  for (const name of await readdir(folder)) {
    if (name === own || !CLAIM.test(name)) continue;
    if (isLive(name)) return name;
    await rm(join(folder, name), { force: true });
  }
  return undefined;
}

function isLive(claim: string): boolean {
  const { host, pid, time } = CLAIM.exec(claim)?.groups ?? {};
  const age = Date.now() - Number(time);
  if (host !== HOST) return age < FOREIGN_CLAIM_MS;
  if (Number(pid) === process.pid) return ownClaims.has(claim);
  // Process ids start again when the machine does.
  if (age > uptime() * 1000 + CLOCK_SLACK_MS) return false;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return isSystemError(error, "EPERM");
  }
}
