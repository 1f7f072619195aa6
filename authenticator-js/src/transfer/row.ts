import { flawOf, type NewPassword, originOf } from "../vault/entries";
import { byPrecedence, type Column, type Role } from "./columns";
import { damageTo, isShielded, mayBeRewritten, unshield } from "./spreadsheet";
import type { Row, Table } from "./table";

/** What the user should know about a row. */
export type Remark =
  "spaces" | "key-in-notes" | "more-urls" | "no-site" | "retired" | "damaged" | "rewritten" | "backslashes";

export interface Reading {
  readonly item: NewPassword;
  readonly remarks: readonly Remark[];
  /** Why it must not be imported as a password. */
  readonly flaw: string | undefined;
  /** Its keys for one-time codes, as they are written. */
  readonly keys: readonly string[];
}

interface Cell {
  readonly column: Column;
  readonly text: string;
  /** No spreadsheet can have rewritten it. */
  readonly intact: boolean;
}

const LABELS = new Map([
  ["folder", "Folder"],
  ["collections", "Collections"],
  ["group", "Group"],
  ["tags", "Tags"],
  ["archived", "Archived"],
  ["httprealm", "HTTP realm"],
]);
export const TOTP = /otpauth:\/\/.*/i;
// Bitwarden joins addresses with bare commas, which an address can hold too.
const BEFORE_NEXT_ADDRESS = /\s*,\s*(?=[a-z][a-z\d+.-]{0,30}:\/\/|[\w-]{1,63}\.[a-z])/i;

/** `trusted` takes even a password that looks like a spreadsheet's work as it is written. */
export function readRow(table: Table, row: Row, trusted: boolean): Reading {
  const cells = cellsOf(table, row);
  const all = (role: Role) => cells.filter(({ column }) => column.role === role);
  const best = (role: Role) => all(role).sort((left, right) => byPrecedence(left.column, right.column))[0];
  const [name, username, password] = [best("name"), best("username"), best("password")];

  const addresses = [...new Set(all("url").flatMap(({ text }) => addressesIn(text, table)))];
  const url = addresses.find((address) => originOf(address) !== null) ?? addresses[0] ?? "";
  const moreAddresses = addresses.filter((address) => address !== url);
  const outranked = [name, username, password].flatMap((chosen) =>
    chosen ? all(chosen.column.role).filter(({ text }) => text !== chosen.text) : [],
  );
  const extras = [...outranked, ...all("other").filter((cell) => !isIdle(cell))];
  const notes = [
    ...all("notes").map(({ text }) => text),
    ...moreAddresses.map((address) => `Also at: ${address}`),
    ...extras.flatMap(asNote),
  ];
  const item = {
    name: name?.text.trim() ? name.text : nameFor(url),
    url,
    username: username?.text ?? "",
    password: password?.text ?? "",
    notes: notes.join("\n"),
  };

  const damaged = cells.filter(
    ({ column, text, intact }) => column.role !== "bookkeeping" && !intact && damageTo(text),
  );
  const ruined = trusted ? undefined : damaged.find((cell) => cell === password || cell === username);
  const remarks: Record<Remark, unknown> = {
    spaces: [item.username, item.password].some((text) => text !== text.trim()),
    "key-in-notes": TOTP.test(item.notes),
    "more-urls": moreAddresses.some((address) => originOf(address) !== originOf(url)),
    "no-site": originOf(url) === null,
    retired: extras.some(isRetirement),
    damaged: damaged.length > 0,
    rewritten: password && !password.intact && mayBeRewritten(password.text),
    backslashes: table.format === "1Password 7" && item.password.includes("\\\\"),
  };
  let flaw = unwanted(item, best("type")?.text.trim().toLowerCase()) ?? flawOf(item);
  if (outranked.some(({ column }) => column.key === password?.column.key)) {
    flaw = "it has two password columns, and they differ";
  }
  if (ruined) flaw = `its ${ruined.column.role} looks like ${damageTo(ruined.text)}; import the original export`;
  const keys = [
    ...all("totp").map(({ text }) => text.trim()),
    ...extras.flatMap(({ text }) => text.split("\n").flatMap((line) => TOTP.exec(line)?.[0] ?? [])),
  ].filter((key) => key !== "");
  return { item, flaw, keys, remarks: (Object.keys(remarks) as Remark[]).filter((remark) => remarks[remark]) };
}

function cellsOf({ columns, shielded }: Table, row: Row): Cell[] {
  return columns
    .map((column, i) => {
      const written = row.cells[i] ?? "";
      return { column, text: shielded ? unshield(written) : written, intact: shielded && isShielded(written) };
    })
    .filter(({ column, text }) => (column.role === "other" ? text.trim() : text) !== "");
}

function addressesIn(cell: string, { format }: Table): string[] {
  if (format !== "Bitwarden" && !format.startsWith("1Password")) return [cell];
  return cell
    .split(/[\r\n]+/)
    .flatMap((line) => (format === "Bitwarden" ? line.split(BEFORE_NEXT_ADDRESS) : line))
    .filter((address) => address.trim() !== "");
}

/** A name is listed without a record, so it leaves out the parts of an address that can hold a secret. */
function nameFor(url: string): string {
  return originOf(url) === null ? url.replace(/\/\/.*@/s, "//").replace(/[?#].*/s, "") : "";
}

/** Says nothing: an unset flag, or the group that holds all of a KeePassXC database. */
function isIdle({ column, text }: Cell): boolean {
  return (column.key === "archived" && /^(?:false|0)$/i.test(text)) || (column.key === "group" && text === "Root");
}

function isRetirement({ column: { key }, text }: Cell): boolean {
  return key === "archived" || key === "archiveddate" || (key === "group" && /\/Recycle Bin(?:\/|$)/.test(text));
}

function asNote({ column, text }: Cell): string[] {
  const kept = text.split("\n").filter((line) => !TOTP.test(line));
  if (kept.length === 0) return [];
  // Bitwarden's custom fields are already one "label: value" a line.
  if (column.key === "fields" || column.key === "") return kept;
  return [`${LABELS.get(column.key) ?? column.label}: ${kept.join("\n")}`];
}

function unwanted({ url, password }: NewPassword, type: string | undefined): string | undefined {
  if (url.startsWith("chrome://FirefoxAccounts")) return "it is Firefox's own sync key, not a password";
  if (password !== "") return undefined;
  if (type === "note" || type === "secure note") return "it is a secure note, and the vault keeps only passwords";
  if (type === "card" || type === "credit card") return "it is a card, and the vault keeps only passwords";
  if (type === "identity") return "it is an identity, and the vault keeps only passwords";
  return "it has no password";
}
