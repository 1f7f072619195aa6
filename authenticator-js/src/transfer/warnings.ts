import { type NewPassword, originOf } from "../vault/entries";
import type { Remark } from "./row";
import { lacksOnlyNote } from "./shape";
import type { Row, Table } from "./table";

/** Its message can hold users' text, but never a password. */
export interface Warning {
  readonly lines: readonly number[];
  readonly message: string;
}

export interface Skipped {
  readonly line: number;
  /** Users' text. Empty if the row has no name, or none that is certain not to be a password. */
  readonly name: string;
  /** A clause, such as "it has no password". */
  readonly reason: string;
}

export interface Accepted {
  readonly row: Row;
  readonly item: NewPassword;
  readonly remarks: readonly Remark[];
}

const SITES_NAMED = 10;

const REMARKS: Record<Remark, string> = {
  spaces: "The password or user name starts or ends with white space, which is imported as part of it.",
  "key-in-notes":
    "The notes hold a key for one-time codes, which opens with the password. Add it as a code, and take it out of the notes.",
  "more-urls":
    "There are several addresses. The password is filled only on the first web site; the others are in its notes.",
  "no-site": "There is no web address. The password is kept by its name, and never filled.",
  retired: "This was archived or in the recycle bin, and is imported like any other password.",
  damaged: "A cell looks as if a spreadsheet or another encoding had damaged it. It is imported as written.",
  rewritten:
    "The password looks like a date or truth value that a spreadsheet has rewritten. It is imported as written.",
  backslashes:
    "The password has two backslashes in a row, which 1Password 7 may have written for one. Both are imported.",
};

export function siteOf({ url, name }: Pick<NewPassword, "url" | "name">): string {
  return originOf(url) ?? name;
}

/** How a report names a row. People do put a password in its own title. */
export function labelOf(item: NewPassword, label = item.name || siteOf(item)): string {
  return item.password !== "" && label.includes(item.password) && label !== originOf(item.url)
    ? ""
    : label.slice(0, 200);
}

export function accountKey(site: string, username: string): string {
  return JSON.stringify([site, username]);
}

export function warningsAbout(table: Table, accepted: readonly Accepted[], damageSeen: boolean): Warning[] {
  const where = (test: (one: Accepted) => boolean) => linesOf(accepted.filter(test));
  const warnings: Warning[] = [
    { lines: table.titleLines, message: "Text above the header is not imported." },
    {
      lines: where(({ row }) => lacksOnlyNote(table, row)),
      message: "The row is one cell short, and is read as having no note.",
    },
    {
      lines: where(({ item }) => (table.resaved || damageSeen) && !table.shielded && /^[1-9]\d*$/.test(item.password)),
      message:
        "The password is a number, and a spreadsheet has saved this file. Check that it has lost no leading zeros.",
    },
    ...Object.entries(REMARKS).map(([remark, message]) => ({
      lines: where(({ remarks }) => remarks.includes(remark as Remark)),
      message,
    })),
    ...groups(accepted, (item) => accountKey(siteOf(item), item.username)).map((group) => ({
      lines: linesOf(group),
      message: `One user name has ${group.length} passwords for ${sitesOf(group)}. All are kept.`,
    })),
    ...groups(accepted, (item) => item.password).map((group) => ({
      lines: linesOf(group),
      message: `The same password is reused for ${group.length} accounts, at ${sitesOf(group)}. Change all but one.`,
    })),
  ];
  return warnings.filter(({ lines }) => lines.length > 0);
}

function linesOf(group: readonly Accepted[]): number[] {
  return group.map(({ row }) => row.line);
}

function sitesOf(group: readonly Accepted[]): string {
  const sites = [...new Set(group.map(({ item }) => labelOf(item, siteOf(item)) || "an entry"))];
  const more = sites.length - SITES_NAMED;
  return sites.slice(0, SITES_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The groups of two or more that share a key. */
function groups(accepted: readonly Accepted[], keyOf: (item: NewPassword) => string): Accepted[][] {
  const byKey = new Map<string, Accepted[]>();
  for (const one of accepted) {
    const key = keyOf(one.item);
    const group = byKey.get(key) ?? [];
    group.push(one);
    byKey.set(key, group);
  }
  return [...byKey.values()].filter((group) => group.length > 1);
}
