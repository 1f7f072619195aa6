import { type Bytes, toUtf8, VERSION } from "../encoding/bytes";
import type { PasswordEntry, Secret } from "../vault/entries";
import { isFormula, shield } from "./spreadsheet";

/** "csv" is for password managers. "spreadsheet" is CSV with every cell marked as text, which only `readExport` undoes. */
export const EXPORT_FORMATS = ["csv", "spreadsheet", "json"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportFile {
  readonly bytes: Bytes;
  /** Sentences to show the user. */
  readonly warnings: string[];
}

/** Chrome's, which other managers import. */
const HEADER = ["name", "url", "username", "password", "note"];
/** Without it, Excel does not read UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";
const IN_THE_CLEAR = "The export is not encrypted, and reading it leaves no record. Delete it when you are done.";

/** Takes what `Vault.exportPasswords` gives, and leaves out removed entries. */
export function writeExport(
  passwords: readonly { entry: PasswordEntry; secret: Secret }[],
  format: ExportFormat = "csv",
): ExportFile {
  const items = passwords
    .filter(({ entry }) => !entry.removed)
    .map(({ entry: { name, username }, secret: { url, password, notes } }) => ({
      name,
      url,
      username,
      password,
      notes,
    }));
  const rows = items.map(({ name, url, username, password, notes }) => [name, url, username, password, notes]);
  switch (format) {
    case "json":
      return file(`${JSON.stringify({ version: VERSION, passwords: items }, null, 2)}\n`);
    case "spreadsheet":
      return file(
        BYTE_ORDER_MARK + csv([HEADER, ...rows].map((row) => row.map(shield))),
        "Every cell starts with an apostrophe that is not part of it. Cloakroom's import removes it; other managers do not.",
      );
    case "csv":
      return file(csv([HEADER, ...rows]), spreadsheetWarning(rows.flat().filter(isFormula).length));
  }
}

/** Whether `text` is just what `writeExport` makes of these rows. Spreadsheets write numbers without quotes. */
export function isOwnCsv(text: string, rows: readonly (readonly string[])[]): boolean {
  return text === csv([HEADER, ...rows]);
}

function spreadsheetWarning(formulas: number): string {
  const harm = formulas > 0 ? `run ${formulas} of its cells as formulas, and ` : "";
  return `Do not open it in a spreadsheet, which would ${harm}rewrite whatever looks like a number or a date. The "spreadsheet" format is made for that.`;
}

function csv(rows: readonly (readonly string[])[]): string {
  return rows.map((row) => `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",")}\r\n`).join("");
}

function file(text: string, ...warnings: string[]): ExportFile {
  return { bytes: toUtf8(text), warnings: [IN_THE_CLEAR, ...warnings] };
}
