import { createReadStream } from "node:fs";
import type { Command } from "commander";
import { type ImportPlan, MAX_FILE_BYTES, readExport, type Skipped } from "../../transfer/import";
import { type NewCode, type NewPassword, originOf } from "../../vault/entries";
import type { Vault } from "../../vault/vault";
import { prepareAhead } from "../background";
import type { Context } from "../context";
import { type Failure, failureOf } from "../failure";
import { readJustPast } from "../files";
import type { Result } from "../output";
import { count } from "../text";

const LINES_NAMED = 20;

interface Stored {
  readonly imported: number;
  readonly importedCodes: number;
  readonly failure?: Failure | undefined;
}

const NOTHING: Stored = { imported: 0, importedCodes: 0 };

export function addImportCommand(program: Command, context: Context): void {
  program
    .command("import")
    .summary("Import another password manager's CSV export")
    .description(
      "Import the passwords and one-time codes of a CSV export from Chrome, Firefox, Bitwarden, 1Password or KeePassXC.\n" +
        "It reports every row and code that it skips, and passwords that are reused.",
    )
    .argument("<file>", "the export, or - for standard input")
    .option("--dry-run", "report, but store nothing")
    .action(context.action(importFile));
}

async function importFile(context: Context, path: string, { dryRun = false }): Promise<Result> {
  const file = await readJustPast(MAX_FILE_BYTES, path === "-" ? context.host.stdin : createReadStream(path));
  const vault = dryRun && !(await context.isEnrolled()) ? undefined : (await context.open()).vault;
  const plan = readExport(file, (await vault?.entries()) ?? [], await vault?.threshold());
  const { failure, ...stored } = vault && !dryRun ? await store(context, vault, plan) : NOTHING;
  const { format, items, skipped, codes, skippedCodes, warnings } = plan;
  const hasCodes = codes.length + skippedCodes.length > 0;
  const amount = (done: number, all: number, noun: string) => `${failure ? `${done} of ` : ""}${count(all, noun)}`;
  const taken =
    amount(stored.imported, items.length, "password") +
    (hasCodes ? ` and ${amount(stored.importedCodes, codes.length, "one-time code")}` : "");
  const left = count(skipped.length, "row") + (hasCodes ? ` and ${count(skippedCodes.length, "code")}` : "");
  const lines = [
    ...skipped.map((row) => skipText("", row)),
    ...skippedCodes.map((row) => skipText("the code on ", row)),
    ...warnings.map(({ lines, message }) => `Warning, ${linesText(lines)}: ${message}`),
    `${dryRun ? "Would import" : "Imported"} ${taken} from this ${format} export, and ${dryRun ? "skip" : "skipped"} ${left}.`,
  ];
  if (failure) lines.push("Import the same file again to store the rest.");
  else if (stored.imported + stored.importedCodes > 0 && path !== "-") {
    if (skippedCodes.length > 0) lines.push("Check that you have the skipped codes elsewhere.");
    lines.push(`${path} is not encrypted. Delete it when you have checked the vault.`);
  }
  const listed = ({ name, url, username }: NewPassword | NewCode) => ({ name, origin: originOf(url), username });
  const listedCodes = codes.map((code) => {
    const { algorithm, digits, period } = code;
    return { ...listed(code), algorithm, digits, period };
  });
  const json = {
    format,
    dryRun,
    ...stored,
    entries: items.map(listed),
    codes: listedCodes,
    skipped,
    skippedCodes,
    warnings,
  };
  return { json, lines, failure };
}

async function store(context: Context, vault: Vault, { items, codes }: ImportPlan): Promise<Stored> {
  const codeCount = async () => (await vault.entries()).filter(({ kind }) => kind === "code").length;
  const codesBefore = await codeCount();
  let imported = 0;
  let failure: Failure | undefined;
  try {
    await vault.addPasswords(items, (done) => {
      imported = done;
      context.host.terminal?.progress(`Stored ${done} of ${items.length}`);
    });
    if (codes.length > 0) {
      await vault.addCodes(codes);
      prepareAhead(context, vault);
    }
  } catch (error) {
    failure = failureOf(error);
  }
  // A failure can leave the first of them stored.
  return { imported, importedCodes: failure ? (await codeCount()) - codesBefore : codes.length, failure };
}

function skipText(what: string, { line, name, reason }: Skipped): string {
  return `Skipped ${what}line ${line}${name && ` (${name})`}: ${reason}.`;
}

function linesText(lines: readonly number[]): string {
  const more = lines.length > LINES_NAMED ? ` and ${lines.length - LINES_NAMED} more, which --json lists` : "";
  return `${lines.length === 1 ? "line" : "lines"} ${lines.slice(0, LINES_NAMED).join(", ")}${more}`;
}
