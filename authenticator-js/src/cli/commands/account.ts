import type { Command } from "commander";
import { describeAuditors } from "../../vault/consent";
import { Vault } from "../../vault/vault";
import type { Context } from "../context";
import { COMMAND, Failure } from "../failure";
import type { Result } from "../output";
import { localTime, table } from "../text";
import { describeLimits } from "../values";

export function addAccountCommands(program: Command, context: Context): void {
  program.command("status").description("Show the account, and what needs attention").action(context.action(status));
  program
    .command("accept-restore")
    .summary("Go on after the log was restored from a backup")
    .description(
      "Go on with a log that was restored from a backup, and put back what this device knows and the log has lost.\n" +
        "A log that hides records looks the same, so ask its operator first.",
    )
    .option("--yes", "do not ask")
    .action(context.action(acceptRestore));
  program
    .command("delete-account")
    .summary("Delete the account at the log, after a waiting time")
    .description(
      "Delete the account once the log's objection period has passed. No password or passkey can be used after that.\n" +
        "With --log, it needs neither a device nor the recovery key.",
    )
    .option("--log <url>", "the log's address (default: this vault's)")
    .option("--yes", "do not ask")
    .action(context.action(deleteAccount));
  program.command("cancel-deletion").description("Keep the account after all").action(context.action(cancelDeletion));
}

async function status(context: Context): Promise<Result> {
  const { vault, status } = await context.open();
  const live = (await vault.entries()).filter(({ removed }) => !removed);
  const passwords = live.filter(({ kind }) => kind === "password").length;
  const passkeys = live.length - passwords;
  const folder = context.folder.path;
  const lines = table([
    ["Log", status.logUrl],
    ["Folder", folder],
    ["This device", status.devices.find(({ isThisDevice }) => isThisDevice)?.name ?? "-"],
    ["Devices", `${status.devices.filter(({ state }) => state !== "revoked").length}`],
    ["Passwords", `${passwords}`],
    ["Passkeys", `${passkeys}`],
    ["Hardware keys", `${status.hardwareKeys.length}`],
    ["Rate limits", describeLimits(status.limits)],
    ["Auditors", status.auditors ? describeAuditors(status.auditors) : "none"],
    ["Warnings", `${status.alerts.length || "none"}`],
  ]);
  return { json: { ...status, folder, passwords, passkeys }, lines };
}

async function acceptRestore(context: Context, { yes = false }): Promise<Result> {
  const vault = await context.unlock();
  if (!yes) await confirm(context, "Records that the log has lost may hide a thief's logins.", "accept");
  await vault.acceptRestore();
  return { json: await context.sync(vault), lines: ["This device works with the restored log."] };
}

async function deleteAccount(context: Context, options: { log?: string; yes?: boolean }): Promise<Result> {
  const logUrl = options.log ?? String((await (await context.unlock()).logUrls())[0]);
  if (!options.yes) await confirm(context, `All your passwords and passkeys at ${logUrl} will be lost.`, "delete");
  const deletesAt = await Vault.requestDeletion(await context.ports(), logUrl);
  return {
    json: { deletesAt },
    lines: [`The account will be deleted at ${localTime(deletesAt)}.`, `Until then: ${COMMAND} cancel-deletion`],
  };
}

async function cancelDeletion(context: Context): Promise<Result> {
  const vault = await context.unlock();
  if ((await vault.sync()).deletesAt === null) throw new Failure("not-found", "The account is not being deleted.");
  await vault.cancelDeletion();
  return { json: { deletesAt: null }, lines: ["The account stays."] };
}

export async function confirm({ host, output }: Context, consequence: string, word: string): Promise<void> {
  if (!host.terminal) throw new Failure("no-terminal", `${consequence} To go on, add --yes.`);
  output.note(consequence);
  const answer = await host.terminal.ask(`Type "${word}" to go on: `);
  if (answer.trim() !== word) throw new Failure("cancelled", "Cancelled.");
}
