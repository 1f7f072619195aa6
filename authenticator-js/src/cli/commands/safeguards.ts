import type { Command } from "commander";
import type { RateLimit, Status } from "../../vault/reports";
import type { Context } from "../context";
import { Failure } from "../failure";
import { findById, takingId } from "../lookup";
import { withOutcome } from "../outcome";
import type { Result } from "../output";
import { localTime, table } from "../text";
import { describeLimits, parseLimit } from "../values";

const ONE_LOG = ["--log <url>", "only at this log (default: at each)"] as const;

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
    .option(...ONE_LOG)
    .action(context.action(limits));
  const keys = program
    .command("hardware-keys")
    .summary("List, add or remove hardware keys")
    .description("List the hardware keys. Once there is one, every fresh login needs one too.")
    .action(context.action(listKeys));
  keys
    .command("add")
    .description("Register a hardware key, in the browser")
    .option(...ONE_LOG)
    .action(context.action(addKey));
  takingId(keys.command("remove"), "<id>", "the key's id")
    .description("Remove a hardware key")
    .action(context.action(removeKey));
}

async function object(context: Context, wanted: string): Promise<Result> {
  const vault = await context.unlock();
  const { id } = findById((await vault.sync()).batches, wanted, "batch", "status");
  const outcome = await vault.object(id);
  await context.sync(vault);
  return withOutcome({ json: { dropped: id }, lines: ["Those passkey logins are dropped."] }, outcome);
}

async function limits(
  context: Context,
  wanted: RateLimit[],
  options: { none?: boolean; log?: string },
): Promise<Result> {
  const changing = options.none || wanted.length > 0;
  if (options.none && wanted.length > 0) throw new Failure("bad-input", "Give limits or --none, not both.");
  if (options.log !== undefined && !changing) throw new Failure("bad-input", "With --log, give limits or --none.");
  const vault = await context.unlock();
  const outcome = changing ? await vault.setLimits(wanted, options.log) : undefined;
  const status = await context.sync(vault);
  const logs = status.logs.filter(({ former }) => !former).map(({ url, limits }) => ({ url, limits }));
  const lines = logs.map(
    ({ url, limits }) =>
      `Rate limits${logs.length > 1 ? ` at ${url}` : ""}: ${limits ? describeLimits(limits) : "unknown"}`,
  );
  const result = { json: { limits: status.limits, logs }, lines };
  return outcome ? withOutcome(result, outcome) : result;
}

async function listKeys(context: Context): Promise<Result> {
  return keyListing((await context.open()).status);
}

async function addKey(context: Context, { log }: { log?: string }): Promise<Result> {
  const { vault } = await context.open();
  const outcome = await vault.addHardwareKey(log);
  const status = await vault.sync();
  if (outcome.reached.some((url) => status.hardwareKeys.filter((key) => key.log === url).length === 1))
    context.output.note("Add a second key too: without one, you cannot revoke a device.");
  return withOutcome(keyListing(status), outcome, { advice: "When that is mended, add the key there with --log." });
}

async function removeKey(context: Context, wanted: string): Promise<Result> {
  const { vault, status } = await context.open();
  const outcome = await vault.removeHardwareKey(
    findById(status.hardwareKeys, wanted, "hardware key", "hardware-keys").id,
  );
  return withOutcome(keyListing(await vault.sync()), outcome);
}

function keyListing({ hardwareKeys }: Status): Result {
  const rows = hardwareKeys.map(({ id, addedAt, log }) => [localTime(addedAt), log, id]);
  return {
    json: { hardwareKeys },
    lines: rows.length > 0 ? table([["ADDED", "LOG", "ID"], ...rows]) : ["No hardware keys."],
  };
}
