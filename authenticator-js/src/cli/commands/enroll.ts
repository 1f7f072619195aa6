import { hostname } from "node:os";
import type { Command } from "commander";
import { Vault } from "../../vault/vault";
import type { Context } from "../context";
import { Failure } from "../failure";
import type { Result } from "../output";
import { NEW_PASSPHRASE, newPassphrase, PASSPHRASE } from "../secrets";
import { count } from "../text";

export function addEnrollCommands(program: Command, context: Context): void {
  program
    .command("enroll")
    .summary("Make a vault, or join yours from this device")
    .description(
      "Make a vault at a log, and get its recovery key. If you have one there, join it with that key.\n" +
        "Either way you log in at the log's Keycloak, in a browser.",
    )
    .requiredOption("--log <url>", "the log's address")
    .option("--name <name>", "what the history calls this device (default: the host name)")
    .action(context.action(enroll));
  program.command("passphrase").description("Change this device's passphrase").action(context.action(changePassphrase));
  program.command("recovery-key").description("Replace the recovery key").action(context.action(replaceRecoveryKey));
}

async function enroll(context: Context, options: { log: string; name?: string }): Promise<Result> {
  const folder = context.folder.path;
  // Under the lock, so that a folder that cannot be written fails before the log has an account.
  if (await context.folder.exclusively(() => context.isEnrolled())) {
    throw new Failure("already-enrolled", `There is already a vault in ${folder}.`);
  }
  const passphrase = await newPassphrase(context.host, context.output, PASSPHRASE);
  const deviceName = options.name ?? hostname().slice(0, 64);
  const { vault, joined } = await Vault.enroll(await context.ports(), {
    logUrls: [options.log],
    passphrase,
    deviceName,
  });
  const { logUrl, devices } = await context.sync(vault);
  const entries = (await vault.entries()).filter(({ removed }) => !removed).length;
  return {
    json: { joined, logUrl, folder, device: devices.find(({ isThisDevice }) => isThisDevice), entries },
    lines: [
      joined ? `Joined your vault at ${logUrl}, with ${count(entries, "login")}.` : `Made your vault at ${logUrl}.`,
      `This device is ${deviceName}, and keeps its share in ${folder}.`,
    ],
  };
}

async function replaceRecoveryKey(context: Context): Promise<Result> {
  await (await context.open()).vault.replaceRecoveryKey();
  return { json: { changed: true }, lines: ["The new recovery key works, and the old one no longer does."] };
}

async function changePassphrase(context: Context): Promise<Result> {
  const vault = await context.unlock();
  await vault.changePassphrase(await newPassphrase(context.host, context.output, NEW_PASSPHRASE));
  return { json: { changed: true }, lines: ["Changed this device's passphrase. Other devices keep theirs."] };
}
