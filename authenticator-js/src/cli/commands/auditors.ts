import type { Command } from "commander";
import { describeAuditors } from "../../vault/consent";
import type { Context } from "../context";
import { COMMAND, Failure } from "../failure";
import type { Result } from "../output";
import { confirm } from "./account";

export function addAuditorsCommand(program: Command, context: Context): void {
  const auditors = program
    .command("auditors")
    .summary("Show, allow or end the auditors' access")
    .description("Show whether your realm's auditors can learn which passwords you use, and who they are.")
    .action(context.action(show));
  auditors
    .command("allow")
    .description("Let them, from now on. It shows who they are, and asks first")
    .option("--yes", "do not ask")
    .action(context.action(allow));
  auditors.command("end").description("End their access to later logins").action(context.action(end));
}

async function show(context: Context): Promise<Result> {
  const { vault, status } = await context.open();
  const [allowed, offered] = [status.auditors, await vault.offeredAuditors()];
  const lines = [allowed ? `You have given access to ${describeAuditors(allowed)}.` : "No auditors have access."];
  if (!offered) lines.push("Your realm has no auditors at this log.");
  else if (offered.id !== allowed?.id) {
    lines.push(`Your realm's auditors are ${describeAuditors(offered)}.`, `To let them in: ${COMMAND} auditors allow`);
  }
  if (allowed) lines.push(`To end it: ${COMMAND} auditors end`);
  return { json: { allowed, offered }, lines };
}

async function allow(context: Context, { yes = false }): Promise<Result> {
  const { vault } = await context.open();
  const offered = await vault.offeredAuditors();
  if (!offered) throw new Failure("not-found", "Your realm has no auditors at this log.");
  context.output.note(
    `Your realm's auditors are ${describeAuditors(offered)}.`,
    "An auditor will see when you use a password, and from which device and address.",
    `If ${offered.threshold} members approve for a time range, also its site, name and user name, but never the password.`,
    "Each such request shows in your history. You cannot export while this lasts.",
  );
  if (!yes) await confirm(context, "Ending it later does not take back what was recorded.", "allow");
  await vault.allowAuditors(offered.id);
  const { auditors: allowed } = await context.sync(vault);
  return { json: { allowed }, lines: [`From now on, your use of passwords is recorded for ${offered.name}.`] };
}

async function end(context: Context): Promise<Result> {
  const vault = await context.unlock();
  await vault.endAuditors();
  const { auditors: allowed } = await context.sync(vault);
  return { json: { allowed }, lines: ["Auditors have no access to later logins. They keep it to those recorded."] };
}
