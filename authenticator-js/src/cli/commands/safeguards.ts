import type { Command } from "commander";
import type { RateLimit, Status } from "../../vault/reports";
import type { Context } from "../context";
import { Failure } from "../failure";
import { findById, takingId } from "../lookup";
import type { Result } from "../output";
import { localTime, table } from "../text";
import { describeLimits, parseLimit } from "../values";

export function addSafeguardCommands(program: Command, context: Context): void {
  takingId(program.command("object"), "<batch>", "the id from the warning")
    .description("Drop passkey logins that a device has prepared")
    .action(context.action(object));
  program
    .command("limits")
    .summary("Show or set how many logins the log allows")
    .description("Show the account's rate limits, or replace them all, which takes a fresh login.")
    .argument("[limits...]", "such as 20/1h 100/1d", (text, earlier: RateLimit[] = []) => [
      ...earlier,
      parseLimit(text),
    ])
    .option("--none", "remove them")
    .action(context.action(limits));
  const keys = program
    .command("hardware-keys")
    .summary("List, add or remove hardware keys")
    .description("List the hardware keys. Once there is one, every fresh login needs one too.")
    .action(context.action(listKeys));
  keys.command("add").description("Register a hardware key, in the browser").action(context.action(addKey));
  takingId(keys.command("remove"), "<id>", "the key's id")
    .description("Remove a hardware key")
    .action(context.action(removeKey));
}

async function object(context: Context, wanted: string): Promise<Result> {
  const vault = await context.unlock();
  const { id } = findById((await vault.sync()).batches, wanted, "batch", "status");
  await vault.object(id);
  await context.sync(vault);
  return { json: { dropped: id }, lines: ["The log has dropped those passkey logins."] };
}

async function limits(context: Context, wanted: RateLimit[], { none = false }): Promise<Result> {
  if (none && wanted.length > 0) throw new Failure("bad-input", "Give limits or --none, not both.");
  const vault = await context.unlock();
  if (none || wanted.length > 0) await vault.setLimits(wanted);
  const { limits } = await context.sync(vault);
  return { json: { limits }, lines: [`Rate limits: ${describeLimits(limits)}`] };
}

async function listKeys(context: Context): Promise<Result> {
  return keyListing((await context.open()).status);
}

async function addKey(context: Context): Promise<Result> {
  const { vault } = await context.open();
  await vault.addHardwareKey();
  const status = await vault.sync();
  if (status.hardwareKeys.length === 1)
    context.output.note("Add a second key too: without one, you cannot revoke a device.");
  return keyListing(status);
}

async function removeKey(context: Context, wanted: string): Promise<Result> {
  const { vault, status } = await context.open();
  await vault.removeHardwareKey(findById(status.hardwareKeys, wanted, "hardware key", "hardware-keys").id);
  return keyListing(await vault.sync());
}

function keyListing({ hardwareKeys }: Status): Result {
  const rows = hardwareKeys.map(({ id, addedAt }) => [localTime(addedAt), id]);
  return { json: { hardwareKeys }, lines: rows.length > 0 ? table([["ADDED", "ID"], ...rows]) : ["No hardware keys."] };
}
