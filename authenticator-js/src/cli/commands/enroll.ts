import { hostname } from "node:os";
import type { Command } from "commander";
import { MAX_LOGS } from "../../vault/entries";
import { Vault } from "../../vault/vault";
import { prepareAhead } from "../background";
import type { Context } from "../context";
import { Failure } from "../failure";
import { CATCH_UP, withOutcome } from "../outcome";
import type { Result } from "../output";
import { NEW_PASSPHRASE, newPassphrase, PASSPHRASE } from "../secrets";
import { count } from "../text";
import { parseCount } from "../values";
import { describeThreshold } from "./logs";

export function addEnrollCommands(program: Command, context: Context): void {
  program
    .command("enroll")
    .summary("Make a vault, or join yours from this device")
    .description(
      "Make a vault at one log or several, and get its recovery key. If you have one at the first, join it with that key.\n" +
        "Either way you log in at each log's Keycloak, in a browser.",
    )
    .requiredOption(
      "--log <url>",
      `a log's address; repeat it for up to ${MAX_LOGS} logs`,
      (url, earlier: string[] = []) => [...earlier, url],
    )
    .option("--threshold <count>", "how many of several logs a login takes; one-time codes need 1", parseCount)
    .option("--name <name>", "what the history calls this device (default: the host name)")
    .action(context.action(enroll));
  program.command("passphrase").description("Change this device's passphrase").action(context.action(changePassphrase));
  program.command("recovery-key").description("Replace the recovery key").action(context.action(replaceRecoveryKey));
}

async function enroll(
  context: Context,
  options: { log: string[]; threshold?: number; name?: string },
): Promise<Result> {
  const { log: logUrls, threshold } = options;
  if (logUrls.length > 1 && threshold === undefined) {
    throw new Failure("bad-input", `Say with --threshold how many of the ${logUrls.length} logs a login takes.`, [
      "To join a vault, one of its logs is enough.",
    ]);
  }
  const folder = context.folder.path;
  // Under the lock, so that a folder that cannot be written fails before the log has an account.
  if (await context.folder.exclusively(() => context.isEnrolled())) {
    throw new Failure("already-enrolled", `There is already a vault in ${folder}.`);
  }
  const passphrase = await newPassphrase(context.host, context.output, PASSPHRASE);
  const deviceName = options.name ?? hostname().slice(0, 64);
  const { vault, joined, missed } = await Vault.enroll(await context.ports(), {
    logUrls,
    threshold,
    passphrase,
    deviceName,
  });
  const status = await context.sync(vault);
  const entries = (await vault.entries()).filter(({ removed }) => !removed);
  if (entries.some(({ kind }) => kind === "code")) prepareAhead(context, vault);
  const logs = await vault.logUrls();
  const device = status.devices.find(({ isThisDevice }) => isThisDevice);
  const place = logs.join(", ");
  const lines = [
    joined ? `Joined your vault at ${place}, with ${count(entries.length, "login")}.` : `Made your vault at ${place}.`,
    ...(logs.length > 1 ? [`A login takes ${describeThreshold(status)} logs.`] : []),
    ...(status.threshold > 1 ? ["It cannot hold one-time codes, which need a threshold of 1."] : []),
    `This device is ${deviceName}, and keeps its share in ${folder}.`,
  ];
  const json = { joined, logUrls: logs, threshold: status.threshold, folder, device, entries: entries.length };
  return withOutcome({ json, lines }, { missed }, { advice: CATCH_UP, enough: joined && status.usable });
}

async function replaceRecoveryKey(context: Context): Promise<Result> {
  const outcome = await (await context.open()).vault.replaceRecoveryKey();
  const lines = ["The new recovery key works, and the old one no longer does."];
  return withOutcome({ json: { changed: true }, lines }, outcome, { advice: CATCH_UP });
}

async function changePassphrase(context: Context): Promise<Result> {
  const vault = await context.unlock();
  await vault.changePassphrase(await newPassphrase(context.host, context.output, NEW_PASSPHRASE));
  return { json: { changed: true }, lines: ["Changed this device's passphrase. Other devices keep theirs."] };
}
