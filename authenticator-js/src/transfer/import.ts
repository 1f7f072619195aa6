import { type Entry, flawOf, MAX_PASSWORDS, type NewPassword, originOf } from "../vault/entries";
import type { Format } from "./columns";
import { isOwnCsv } from "./export";
import { readRow } from "./row";
import { refusePadding, shapeCheck } from "./shape";
import { type Row, readTable, type Table } from "./table";
import { type Accepted, accountKey, labelOf, siteOf, type Warning, warningsAbout } from "./warnings";

export { MAX_FILE_BYTES } from "./table";
export type { Format, Warning };

export interface Skipped {
  readonly line: number;
  /** Users' text. Empty if the row has no name, or none that is certain not to be a password. */
  readonly name: string;
  /** A clause, such as "it has no password". */
  readonly reason: string;
}

export interface ImportPlan {
  readonly format: Format;
  /** `Vault.addPasswords` accepts all of them. */
  readonly items: NewPassword[];
  readonly skipped: Skipped[];
  readonly warnings: Warning[];
}

type Skip = (from: Pick<Accepted, "row" | "item">, reason: string) => void;

/**
 * Reads a password manager's CSV export. Every row that holds anything ends up in `items` or in `skipped`.
 * A file that cannot be read at all throws a "bad-input" `VaultFailure`.
 */
export function readExport(file: Uint8Array, existing: readonly Entry[]): ImportPlan {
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
  let damageSeen = false;
  for (const row of table.rows) {
    const reason = misshapen(row);
    if (reason) {
      skipped.push({ line: row.line, name: webSiteIn(table, row), reason });
      continue;
    }
    const { item, remarks, flaw } = readRow(table, row, trusted);
    damageSeen ||= remarks.includes("damaged");
    if (flaw) skip({ row, item }, remarks.includes("totp") ? `${flaw}; its TOTP secret is not imported either` : flaw);
    else sound.push({ row, item, remarks });
  }
  const accepted = newTo(existing, withoutDuplicates(sound, skip), skip);
  return {
    format: table.format,
    items: accepted.map(({ item }) => item),
    skipped: skipped.sort((left, right) => left.line - right.line),
    warnings: warningsAbout(table, accepted, damageSeen),
  };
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

/**
 * Comparing passwords would take a record for each, so site and user name decide. If the file has more rows for an account
 * than the vault has entries, nobody can tell which are new, and all are kept.
 */
function newTo(existing: readonly Entry[], rows: readonly Accepted[], skip: Skip): Accepted[] {
  const stored = existing.flatMap((entry) => (entry.kind === "password" && !entry.removed ? [entry] : []));
  const keyOf = ({ item }: Accepted) => accountKey(siteOf(item), item.username);
  const inVault = tally(stored.map(({ origin, name, username }) => accountKey(origin ?? name, username)));
  const inFile = tally(rows.map(keyOf));
  const fresh: Accepted[] = [];
  for (const one of rows) {
    if (inVault(keyOf(one)) >= inFile(keyOf(one))) {
      skip(one, "the vault already has this site and user name (the passwords were not compared)");
    } else if (stored.length + fresh.length >= MAX_PASSWORDS) {
      skip(one, `a vault holds at most ${MAX_PASSWORDS} passwords`);
    } else fresh.push(one);
  }
  return fresh;
}

function tally(keys: readonly string[]): (key: string) => number {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return (key) => counts.get(key) ?? 0;
}
