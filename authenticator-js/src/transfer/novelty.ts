import { type Entry, MAX_CODES, MAX_PASSWORDS, type NewPassword } from "../vault/entries";
import { accountKey, siteOf } from "./warnings";

const KINDS = {
  password: { most: MAX_PASSWORDS, known: "this site and user name (the passwords were not compared)" },
  code: { most: MAX_CODES, known: "codes for this site and user name (the keys were not compared)" },
};

/**
 * The rows that the vault lacks and has room for. Comparing secrets would take a record for each, so site and user name decide.
 * If the file has more rows for an account than the vault has entries, nobody can tell which are new, and all are kept.
 */
export function newTo<Row extends { readonly item: Pick<NewPassword, "name" | "url" | "username"> }>(
  existing: readonly Entry[],
  kind: keyof typeof KINDS,
  rows: readonly Row[],
  skip: (row: Row, reason: string) => void,
): Row[] {
  const { most, known } = KINDS[kind];
  const stored = existing.flatMap((entry) => (entry.kind === kind && !entry.removed ? [entry] : []));
  const keyOf = ({ item }: Row) => accountKey(siteOf(item), item.username);
  const inVault = tally(stored.map(({ origin, name, username }) => accountKey(origin ?? name, username)));
  const inFile = tally(rows.map(keyOf));
  const fresh: Row[] = [];
  for (const one of rows) {
    if (inVault(keyOf(one)) >= inFile(keyOf(one))) skip(one, `the vault already has ${known}`);
    else if (stored.length + fresh.length >= most) skip(one, `a vault holds at most ${most} ${kind}s`);
    else fresh.push(one);
  }
  return fresh;
}

function tally(keys: readonly string[]): (key: string) => number {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return (key) => counts.get(key) ?? 0;
}
