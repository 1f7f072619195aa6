import { type Entry, flawOf, type NewCode, type NewPassword, originOf } from "../vault/entries";
import { mayHoldKey, planCodes, type RowWithKeys } from "./codes";
import type { Format } from "./columns";
import { isOwnCsv } from "./export";
import { newTo } from "./novelty";
import { readRow } from "./row";
import { refusePadding, shapeCheck } from "./shape";
import { type Row, readTable, type Table } from "./table";
import { type Accepted, labelOf, type Skipped, siteOf, type Warning, warningsAbout } from "./warnings";

export { MAX_FILE_BYTES } from "./table";
export type { Format, Skipped, Warning };

export interface ImportPlan {
  readonly format: Format;
  /** `Vault.addPasswords` accepts all of them. */
  readonly items: NewPassword[];
  readonly skipped: Skipped[];
  /** `Vault.addCodes` accepts all of them. */
  readonly codes: NewCode[];
  /** A row's code fares apart from its password. */
  readonly skippedCodes: Skipped[];
  readonly warnings: Warning[];
}

type Skip = (from: Pick<Accepted, "row" | "item">, reason: string) => void;

/**
 * Reads a password manager's CSV export. Every row that holds anything ends up in `items` or in `skipped`, unless it has only a
 * code, and every code in `codes` or in `skippedCodes`. `threshold` is the vault's.
 * A file that cannot be read at all throws a "bad-input" `VaultFailure`.
 */
export function readExport(file: Uint8Array, existing: readonly Entry[], threshold = 1): ImportPlan {
  const table = readTable(file);
  const misshapen = shapeCheck(table);
  const trusted = isOwnCsv(
    table.text,
    table.rows.map(({ cells }) => cells),
  );
  if (!trusted) refusePadding(table);
  const skipped: Skipped[] = [];
  const skip: Skip = ({ row, item }, reason) => skipped.push({ line: row.line, name: labelOf(item), reason });
  const sound: Accepted[] = [];
  const withKeys: RowWithKeys[] = [];
  const uncertainCodes: Skipped[] = [];
  let damageSeen = false;
  for (const row of table.rows) {
    const reason = misshapen(row);
    if (reason) {
      const report = { line: row.line, name: webSiteIn(table, row), reason };
      skipped.push(report);
      if (mayHoldKey(table, row)) uncertainCodes.push(report);
      continue;
    }
    const { item, remarks, flaw, keys } = readRow(table, row, trusted);
    damageSeen ||= remarks.includes("damaged");
    if (keys.length > 0) withKeys.push({ row, item, keys });
    if (!flaw) sound.push({ row, item, remarks });
    else if (item.password !== "" || keys.length === 0) skip({ row, item }, flaw);
  }
  const accepted = newTo(existing, "password", withoutDuplicates(sound, skip), skip);
  const codes = planCodes(withKeys, existing, threshold);
  return {
    format: table.format,
    items: accepted.map(({ item }) => item),
    skipped: skipped.sort(byLine),
    codes: codes.items,
    skippedCodes: [...uncertainCodes, ...codes.skipped].sort(byLine),
    warnings: [...warningsAbout(table, accepted, damageSeen), ...codes.warnings],
  };
}

function byLine(left: Skipped, right: Skipped): number {
  return left.line - right.line;
}

/** Any cell of a misshapen row may be the password, so only what is plainly a web address can name it. */
function webSiteIn({ columns }: Table, { cells }: Row): string {
  const cell = cells[columns.findIndex(({ role }) => role === "url")] ?? "";
  return (/^https?:\/\//.test(cell) && originOf(cell)) || "";
}

function withoutDuplicates(rows: readonly Accepted[], skip: Skip): Accepted[] {
  const kept = new Map<string, Accepted>();
  for (const one of rows) {
    const key = JSON.stringify([siteOf(one.item), one.item.username, one.item.password]);
    const first = kept.get(key);
    const item = first && merged(first.item, one.item);
    if (!first || !item || flawOf(item)) {
      kept.set(first ? `${one.row.line}` : key, one);
      continue;
    }
    kept.set(key, { ...first, item, remarks: [...new Set([...first.remarks, ...one.remarks])] });
    const addition = item.notes === first.item.notes ? "" : ", whose notes now hold what differs";
    skip(one, `it is a duplicate of line ${first.row.line}${addition}`);
  }
  return [...kept.values()];
}

function merged(first: NewPassword, second: NewPassword): NewPassword {
  const additions = [
    second.name === first.name || second.name === "" ? "" : `Also named: ${second.name}`,
    second.url === first.url || second.url === "" ? "" : `Also at: ${second.url}`,
    second.notes,
  ].filter((note) => !first.notes.includes(note));
  return { ...first, notes: [first.notes, ...additions].filter((note) => note !== "").join("\n") };
}
