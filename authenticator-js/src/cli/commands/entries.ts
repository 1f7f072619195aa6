import type { Command } from "commander";
import type { Entry } from "../../vault/entries";
import type { Context } from "../context";
import { COMMAND, failureOf } from "../failure";
import { choosingEntry, describe, entryTable, findEntry, kindOption, mentions, siteOf, type Wanted } from "../lookup";
import type { Result } from "../output";

export function addEntryCommands(program: Command, context: Context): void {
  program
    .command("list")
    .description("List passwords, passkeys and one-time codes, without their secrets")
    .argument("[text]", "only those whose site, name or user name has this text")
    .option("--removed", "list the removed ones")
    .addOption(kindOption())
    .action(context.action(list));
  choosingEntry(program.command("remove"))
    .addOption(kindOption())
    .description("Remove a password, passkey or one-time code")
    .action(context.action(remove));
  choosingEntry(program.command("restore"))
    .addOption(kindOption())
    .description("Bring back a removed one")
    .action(context.action(restore));
}

async function list(
  context: Context,
  text: string | undefined,
  options: { removed?: boolean; kind?: string },
): Promise<Result> {
  const vault = await context.unlock();
  const current = await context.sync(vault).then(
    () => true,
    (error: unknown) => {
      const { code, message } = failureOf(error);
      if (code !== "unreachable") throw error;
      context.output.note(`Warning: ${message}`, "This is the list as this device last saw it.");
      return false;
    },
  );
  const entries = (await vault.entries())
    .filter((entry) => entry.removed === (options.removed ?? false) && mentions(entry, text ?? ""))
    .filter(({ kind }) => kind === (options.kind ?? kind))
    .sort((left, right) => sortKey(left).localeCompare(sortKey(right)));
  if (entries.length === 0) context.output.note(text === undefined ? "There are none." : `None mentions ${text}.`);
  return { json: { entries, current }, lines: entries.length > 0 ? entryTable(entries) : [] };
}

async function remove(context: Context, site: string | undefined, options: Wanted): Promise<Result> {
  const { vault } = await context.open();
  const live = (await vault.entries()).filter(({ removed }) => !removed);
  const entry = findEntry(live, { ...options, site }, options.kind ?? "entry");
  await vault.remove(entry.id);
  return {
    json: { ...entry, removed: true },
    lines: [`Removed ${describe(entry)}.`, `To undo that: ${COMMAND} restore --id ${entry.id}`],
  };
}

async function restore(context: Context, site: string | undefined, options: Wanted): Promise<Result> {
  const { vault } = await context.open();
  const gone = (await vault.entries()).filter(({ removed }) => removed);
  const entry = findEntry(gone, { ...options, site }, `removed ${options.kind ?? "entry"}`, "list --removed");
  await vault.restore(entry.id);
  return { json: { ...entry, removed: false }, lines: [`Restored ${describe(entry)}.`] };
}

function sortKey(entry: Entry): string {
  return `${siteOf(entry).replace(/^https?:\/\/(?:www\.)?/, "")} ${entry.username}`;
}
