import { access, constants, lstat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { type Command, Option } from "commander";
import { fromUtf8 } from "../../encoding/bytes";
import { EXPORT_FORMATS, type ExportFormat, writeExport } from "../../transfer/export";
import type { Context } from "../context";
import { Failure } from "../failure";
import { createPrivately, replacePrivately } from "../files";
import type { Result } from "../output";
import { count } from "../text";

const NOT_EXPORTED = [
  { kind: "passkey", noun: "passkey", reason: "no device holds a passkey's whole key" },
  { kind: "code", noun: "one-time code", reason: "their keys cannot be exported, so get new ones from the sites" },
] as const;

interface Options {
  readonly format?: ExportFormat;
  readonly force?: boolean;
}

export function addExportCommand(program: Command, context: Context): void {
  const format = new Option("--format <format>", "csv is for password managers (default: csv, or json for FILE.json)");
  program
    .command("export")
    .summary("Write all passwords out, unencrypted")
    .description(
      "Write all passwords out, unencrypted. Takes a fresh login, and leaves one record for all of them.\n" +
        "Passkeys and one-time codes cannot be exported.",
    )
    .argument("[file]", "a new file, which only you can read (default: standard output)")
    .addOption(format.choices(EXPORT_FORMATS))
    .option("--force", "replace the file if it exists")
    .action(context.action(exportAll));
}

async function exportAll(context: Context, named: string | undefined, options: Options): Promise<Result | undefined> {
  const { host, output } = context;
  const path = named === undefined || named === "-" ? undefined : resolve(named);
  const printsJson = output.json && !path;
  const format = options.format ?? (printsJson || path?.toLowerCase().endsWith(".json") ? "json" : "csv");
  // All that can be refused comes before the login and the record.
  if (path) await requireRoomFor(path, options);
  else if (printsJson && format !== "json") throw new Failure("bad-input", `With --json, ${format} needs a file.`);
  else if (!printsJson && host.stdout.isTTY)
    throw new Failure("bad-input", "Name a file, or send the export to a pipe.");

  const { vault } = await context.open();
  const damaged: string[] = [];
  const passwords = await vault.exportPasswords(({ message }) => damaged.push(message));
  const { bytes, warnings } = writeExport(passwords, format);
  warnings.push(...damaged);
  const live = (await vault.entries()).filter(({ removed }) => !removed);
  for (const { kind, noun, reason } of NOT_EXPORTED) {
    const left = live.filter((entry) => entry.kind === kind).length;
    if (left > 0) warnings.push(`It leaves out ${count(left, noun)}: ${reason}.`);
  }
  if (printsJson) return { json: { ...JSON.parse(fromUtf8(bytes)), warnings } };
  if (!path) {
    output.note(...warnings);
    host.stdout.write(bytes);
    return undefined;
  }
  await (options.force ? replacePrivately : createPrivately)(path, bytes);
  return {
    json: { file: path, format, exported: passwords.length, warnings },
    lines: [`Exported ${count(passwords.length, "password")} to ${path}.`, ...warnings],
  };
}

async function requireRoomFor(path: string, { force }: Options): Promise<void> {
  await access(dirname(path), constants.W_OK);
  const present = await lstat(path).catch(() => undefined);
  if (present && !present.isFile()) throw new Failure("bad-input", `${path} is not a regular file.`);
  if (present && !force) throw new Failure("exists", `${path} exists. Name another file, or add --force.`);
}
