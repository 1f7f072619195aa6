import { type Command, Option } from "commander";
import { type Entry, originOf } from "../vault/entries";
import { COMMAND, Failure } from "./failure";
import { count, localTime, table } from "./text";

const SUGGESTED = 10;

export interface Wanted {
  readonly site?: string | undefined;
  readonly username?: string | undefined;
  readonly id?: string | undefined;
  readonly kind?: Entry["kind"] | undefined;
}

export function kindOption(): Option {
  return new Option("--kind <kind>", "only entries of this kind").choices(["password", "passkey", "code"]);
}

/** Declares the argument and options of `Wanted`. */
export function choosingEntry(command: Command, argument = "[site]"): Command {
  return command
    .argument(argument, "its web address or its name")
    .option("-u, --username <name>", "which of the site's accounts")
    .option("--id <id>", "the id that list shows");
}

/** An id is base64url, so it can start with a dash. */
export function takingId(command: Command, argument: string, description: string): Command {
  return command.argument(argument, description).allowUnknownOption();
}

/** The one entry that is wanted. It never settles for a near match, which would be a password for the wrong site. */
export function findEntry<E extends Entry>(
  entries: readonly E[],
  { site, username, id, kind }: Wanted,
  noun: string,
  listing = "list",
): E {
  if (site === undefined && id === undefined) throw new Failure("bad-input", "Name a site, or give --id.");
  const matches = entries.filter(
    (entry) =>
      (site === undefined || isAt(entry, site)) &&
      (username === undefined || entry.username === username) &&
      (kind === undefined || entry.kind === kind) &&
      (id === undefined || entry.id === id),
  );
  const [match] = matches;
  if (match && matches.length === 1) return match;
  const asked = (site ?? `the id ${id}`) + (username === undefined ? "" : ` with the user name ${username}`);
  if (match) {
    const option = matches.every((other) => other.kind === match.kind) ? "--username" : "--kind";
    const message = `There are ${matches.length} matches for ${asked}. Choose one with ${option} or --id.`;
    throw new Failure("ambiguous", message, entryTable(matches), { candidates: matches });
  }
  const similar = site ? entries.filter((entry) => mentions(entry, hostIn(site) ?? site)).slice(0, SUGGESTED) : [];
  const lines = similar.length > 0 ? ["These are similar:", ...entryTable(similar)] : [`See: ${COMMAND} ${listing}`];
  throw new Failure("not-found", `There is no ${noun} for ${asked}.`, lines, { candidates: similar });
}

/** By its id, or the start of only one. */
export function findById<T extends { id: string }>(items: readonly T[], id: string, noun: string, listing: string): T {
  const matches = items.filter((item) => item.id === id || (id.length >= 4 && item.id.startsWith(id)));
  const [match] = matches;
  const see = [`See: ${COMMAND} ${listing}`];
  if (!match) throw new Failure("not-found", `No ${noun} has the id ${id}.`, see);
  if (matches.length > 1) throw new Failure("ambiguous", `${count(matches.length, "id")} start with ${id}.`, see);
  return match;
}

export function mentions(entry: Entry, text: string): boolean {
  const name = entry.kind !== "passkey" ? entry.name : entry.displayName;
  return [siteOf(entry), name, entry.username].some((field) => folded(field).includes(folded(text)));
}

export function siteOf(entry: Entry): string {
  return entry.kind !== "passkey" ? (entry.origin ?? entry.name) : entry.rpId;
}

export function describe(entry: Entry): string {
  const noun = entry.kind === "code" ? "one-time code" : entry.kind;
  return `the ${noun} ${entry.username ? `of ${entry.username} ` : ""}for ${siteOf(entry)}`;
}

export function entryTable(entries: readonly Entry[]): string[] {
  const row = (entry: Entry) => [
    entry.kind !== "passkey" ? (entry.origin ?? "-") : entry.rpId,
    entry.username || "-",
    (entry.kind !== "passkey" && entry.name) || "-",
    entry.kind,
    localTime(entry.createdAt).slice(0, 10),
    entry.id,
  ];
  return table([["SITE", "USER", "NAME", "KIND", "ADDED", "ID"], ...entries.map(row)]);
}

function isAt(entry: Entry, site: string): boolean {
  if (entry.kind === "passkey") return entry.rpId === (hostIn(site) ?? site);
  if (entry.origin === null) return folded(entry.name) === folded(site);
  // A name can be anything, so it does not answer for a full address of another origin.
  return entry.origin === originOf(site) || (!/^https?:\/\//i.test(site) && folded(entry.name) === folded(site));
}

function hostIn(site: string): string | undefined {
  return URL.parse(originOf(site) ?? "")?.hostname;
}

function folded(text: string): string {
  return text.trim().normalize("NFC").toLowerCase();
}
