import { createReadStream } from "node:fs";
import type { Command } from "commander";
import { type ImportPlan, MAX_FILE_BYTES, readExport } from "../../transfer/import";
import { originOf } from "../../vault/entries";
import type { Vault } from "../../vault/vault";
import type { Context } from "../context";
import { type Failure, failureOf } from "../failure";
import { readJustPast } from "../files";
import type { Result } from "../output";
import { count } from "../text";

const LINES_NAMED = 20;

export function addImportCommand(program: Command, context: Context): void {
  program
    .command("import")
    .summary("Import another password manager's CSV export")
    .description(
      "Import a CSV export from Chrome, Firefox, Bitwarden, 1Password or KeePassXC.\n" +
        "It reports every row that it skips, and passwords that are reused.",
    )
    .argument("<file>", "the export, or - for standard input")
    .option("--dry-run", "report, but store nothing")
    .action(context.action(importFile));
}

async function importFile(context: Context, path: string, { dryRun = false }): Promise<Result> {
  const file = await readJustPast(MAX_FILE_BYTES, path === "-" ? context.host.stdin : createReadStream(path));
  const vault = dryRun && !(await context.isEnrolled()) ? undefined : (await context.open()).vault;
  const plan = readExport(file, (await vault?.entries()) ?? []);
  const { imported, failure } = vault && !dryRun ? await store(context, vault, plan) : { imported: 0 };
  const { format, items, skipped, warnings } = plan;
  const passwords = count(items.length, "password");
  const outcome = dryRun ? `Would import ${passwords}` : `Imported ${failure ? `${imported} of ` : ""}${passwords}`;
  const entries = items.map(({ name, url, username }) => ({ name, origin: originOf(url), username }));
  const lines = [
    ...skipped.map(({ line, name, reason }) => `Skipped line ${line}${name && ` (${name})`}: ${reason}.`),
    ...warnings.map(({ lines, message }) => `Warning, ${linesText(lines)}: ${message}`),
    `${outcome} from this ${format} export, and ${dryRun ? "skip" : "skipped"} ${count(skipped.length, "row")}.`,
  ];
  if (failure) lines.push("Import the same file again to store the rest.");
  else if (imported > 0 && path !== "-")
    lines.push(`${path} is not encrypted. Delete it when you have checked the vault.`);
  return { json: { format, dryRun, imported, entries, skipped, warnings }, lines, failure };
}

async function store(
  { host }: Context,
  vault: Vault,
  { items }: ImportPlan,
): Promise<{ imported: number; failure?: Failure }> {
  let imported = 0;
  try {
    await vault.addPasswords(items, (done) => {
      imported = done;
      host.terminal?.progress(`Stored ${done} of ${items.length}`);
    });
    return { imported };
  } catch (error) {
    return { imported, failure: failureOf(error) };
  }
}

function linesText(lines: readonly number[]): string {
  const more = lines.length > LINES_NAMED ? ` and ${lines.length - LINES_NAMED} more, which --json lists` : "";
  return `${lines.length === 1 ? "line" : "lines"} ${lines.slice(0, LINES_NAMED).join(", ")}${more}`;
}
