import type { Command } from "commander";
import { describeAuditors } from "../../vault/consent";
import { VaultFailure } from "../../vault/failure";
import type { Outcome } from "../../vault/reports";
import { Vault } from "../../vault/vault";
import type { Context } from "../context";
import { COMMAND, Failure } from "../failure";
import { withOutcome } from "../outcome";
import type { Result } from "../output";
import { localTime, table } from "../text";
import { describeLimits } from "../values";
import { describeLog, describeThreshold } from "./logs";

export function addAccountCommands(program: Command, context: Context): void {
  program.command("status").description("Show the account, and what needs attention").action(context.action(status));
  program
    .command("accept-restore")
    .summary("Go on after the log was restored from a backup")
    .description(
      "Go on with a log that was restored from a backup, and put back what this device knows and the log has lost.\n" +
        "A log that hides records looks the same, so ask its operator first.",
    )
    .option("--log <url>", "only this log (default: each that needs it)")
    .option("--yes", "do not ask")
    .action(context.action(acceptRestore));
  program
    .command("delete-account")
    .summary("Delete the account at its logs, after a waiting time")
    .description(
      "Delete the account once the log's objection period has passed. No password, passkey or code can be used after that.\n" +
        "With --log, it needs neither a device nor the recovery key.",
    )
    .option("--log <url>", "one log's address (default: each of this vault's)")
    .option("--yes", "do not ask")
    .action(context.action(deleteAccount));
  program.command("cancel-deletion").description("Keep the account after all").action(context.action(cancelDeletion));
}

async function status(context: Context): Promise<Result> {
  const { vault, status } = await context.open();
  const live = (await vault.entries()).filter(({ removed }) => !removed);
  const [passwords, passkeys, codes] = ["password", "passkey", "code"].map(
    (wanted) => live.filter(({ kind }) => kind === wanted).length,
  );
  const several = status.logs.length > 1;
  const limits = new Set(
    status.logs.flatMap(({ limits, former }) => (limits && !former ? describeLimits(limits) : [])),
  );
  const folder = context.folder.path;
  const lines = table([
    ...status.logs.map((log) => ["Log", several ? `${log.url} (${describeLog(log)})` : log.url]),
    ...(several
      ? [["A login takes", `${describeThreshold(status)}${status.usable ? "" : "; too few can serve one now"}`]]
      : []),
    ["Folder", folder],
    ["This device", status.devices.find(({ isThisDevice }) => isThisDevice)?.name ?? "-"],
    ["Devices", `${status.devices.filter(({ state }) => state !== "revoked").length}`],
    ["Passwords", `${passwords}`],
    ["Passkeys", `${passkeys}`],
    ["One-time codes", codes ? `${codes}; this device is prepared for ${status.codesReady}` : "0"],
    ["Hardware keys", `${status.hardwareKeys.length}`],
    ["Rate limits", limits.size > 1 ? `differ: see ${COMMAND} logs` : describeLimits(status.limits)],
    ["Auditors", status.auditors ? describeAuditors(status.auditors) : "none"],
    ["Warnings", `${status.alerts.length || "none"}`],
  ]);
  return { json: { ...status, folder, passwords, passkeys, codes }, lines };
}

async function acceptRestore(context: Context, { yes, log }: { yes?: boolean; log?: string }): Promise<Result> {
  const vault = await context.unlock();
  if (!yes) await confirm(context, "Records that the log has lost may hide a thief's logins.", "accept");
  await vault.acceptRestore(log);
  return { json: await context.sync(vault), lines: ["This device works with the restored log."] };
}

async function deleteAccount(context: Context, options: { log?: string; yes?: boolean }): Promise<Result> {
  const logUrls = options.log === undefined ? await (await context.unlock()).logUrls() : [options.log];
  const loss = `All your passwords, passkeys and one-time codes at ${logUrls.join(", ")} will be lost.`;
  if (!options.yes) await confirm(context, loss, "delete");
  const ports = await context.ports();
  const times: number[] = [];
  const lines: string[] = [];
  const missed: Outcome["missed"][number][] = [];
  for (const url of logUrls) {
    try {
      const time = await Vault.requestDeletion(ports, url);
      times.push(time);
      lines.push(`The account at ${url} will be deleted at ${localTime(time)}.`);
    } catch (error) {
      // The user's giving up, which is a cause of our own, ends it for all logs.
      if (!(error instanceof VaultFailure) || error.cause instanceof Failure) throw error;
      if (missed.push({ url, code: error.code, message: error.message }) === logUrls.length) throw error;
    }
  }
  lines.push(`Until then: ${COMMAND} cancel-deletion`);
  return withOutcome({ json: { deletesAt: Math.min(...times) }, lines }, { missed });
}

async function cancelDeletion(context: Context): Promise<Result> {
  const vault = await context.unlock();
  if ((await vault.sync()).deletesAt === null) throw new Failure("not-found", "The account is not being deleted.");
  return withOutcome({ json: { deletesAt: null }, lines: ["The account stays."] }, await vault.cancelDeletion());
}

export async function confirm({ host, output }: Context, consequence: string, word: string): Promise<void> {
  if (!host.terminal) throw new Failure("no-terminal", `${consequence} To go on, add --yes.`);
  output.note(consequence);
  const answer = await host.terminal.ask(`Type "${word}" to go on: `);
  if (answer.trim() !== word) throw new Failure("cancelled", "Cancelled.");
}
