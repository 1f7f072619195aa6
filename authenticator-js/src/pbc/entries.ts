import type { Entry } from "./store";

/** The realm takes no more in one request. */
const MAX_TOKENS = 8;

/** The entries of the account that has this handle or name. If a name has passed to another account, the newer has it. */
export function entriesFor(entries: readonly Entry[], subject: string): Entry[] {
  const name = canonical(subject);
  const match = entries.find(
    (entry) => entry.account === subject || entry.names.some((known) => canonical(known) === name),
  );
  return entries.filter((entry) => entry.account === match?.account).slice(0, MAX_TOKENS);
}

function canonical(name: string): string {
  return name.trim().normalize().toLowerCase();
}
