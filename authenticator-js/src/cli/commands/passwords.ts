import { createReadStream } from "node:fs";
import { type Command, Option } from "commander";
import { systemRandom } from "../../groups/random";
import { flawOf, MAX_BYTES, type NewPassword, originOf, type PasswordEntry } from "../../vault/entries";
import { generatePassword } from "../../vault/generator";
import type { Vault } from "../../vault/vault";
import type { Context } from "../context";
import { COMMAND, Failure } from "../failure";
import { readText } from "../files";
import { choosingEntry, describe, findEntry, type Wanted } from "../lookup";
import type { Result } from "../output";
import { typedPassword } from "../secrets";

const FIELDS = ["password", "username", "url", "notes"] as const;
const RULES = ["--rules <rules>", 'generate to these rules, as in "maxlength: 12; required: digit"'] as const;

interface Content {
  readonly rules?: string;
  readonly ask?: boolean;
  readonly passwordStdin?: boolean;
  readonly notesFile?: string;
  readonly name?: string;
}

interface Changes extends Content, Wanted {
  readonly generate?: boolean;
  readonly newUsername?: string;
  readonly url?: string;
}

export function addPasswordCommands(program: Command, context: Context): void {
  withContent(program.command("add"))
    .summary("Store a password, or generate one")
    .description("Store a password. Unless you give one, it is generated, and printed.")
    .argument("<site>", "a web address, or a name such as Router")
    .option("-u, --username <name>", "the user name at the site")
    .action(context.action(add));
  choosingEntry(program.command("get"))
    .description("Print a password, which leaves a record")
    .addOption(new Option("--field <field>", "what to print").choices(FIELDS).default("password"))
    .action(context.action(get));
  withContent(choosingEntry(program.command("change")))
    .summary("Change a password, or what is kept with it")
    .description("Change what the options name. The old entry counts as removed, and can be restored.")
    .addOption(new Option("--generate", "generate a new password, and print it").conflicts(["ask", "passwordStdin"]))
    .option("--new-username <name>", "the new user name")
    .option("--url <url>", "the new address")
    .action(context.action(change));
  program
    .command("generate")
    .description("Print a new password without storing it")
    .option(...RULES)
    .action(context.action(generate));
}

function withContent(command: Command): Command {
  return command
    .addOption(new Option("--ask", "type the password, unseen").conflicts("passwordStdin"))
    .option("--password-stdin", "read the password from standard input")
    .addOption(new Option(...RULES).conflicts(["ask", "passwordStdin"]))
    .option("--name <name>", "what lists call it")
    .option("--notes-file <file>", "keep this file's text as its notes");
}

async function add(context: Context, site: string, options: Content & { username?: string }): Promise<Result> {
  const isAddress = originOf(site) !== null;
  if (!isAddress && options.name !== undefined && !site.includes("://")) {
    throw new Failure("bad-input", `${site} is no web address, so it is the entry's name. Leave out --name.`);
  }
  const given = await givenPassword(context, options);
  const item = checked({
    name: options.name ?? (isAddress ? "" : site),
    url: isAddress || site.includes("://") ? site : "",
    username: options.username ?? "",
    password: given ?? generatePassword(options.rules, systemRandom),
    notes: (await givenNotes(options)) ?? "",
  });
  const { vault } = await context.open();
  refuseTwin(await passwordsIn(vault), item);
  const [entry] = await vault.addPasswords([item]);
  return stored("Stored", entry as PasswordEntry, given === undefined ? item.password : undefined);
}

async function get(
  context: Context,
  site: string | undefined,
  options: Wanted & { field: (typeof FIELDS)[number] },
): Promise<Result> {
  const { vault } = await context.open();
  const entry = findEntry(await passwordsIn(vault), { ...options, site }, "password");
  const all = { ...entry, ...(await vault.getPassword(entry.id)) };
  return { json: all, secret: all[options.field] };
}

async function change(context: Context, site: string | undefined, options: Changes): Promise<Result> {
  const generated =
    options.generate || options.rules !== undefined ? generatePassword(options.rules, systemRandom) : undefined;
  const password = generated ?? (await givenPassword(context, options));
  const notes = await givenNotes(options);
  if ([password, notes, options.name, options.url, options.newUsername].every((value) => value === undefined)) {
    throw new Failure("bad-input", "Say what to change, as with --generate or --ask.", [`See: ${COMMAND} help change`]);
  }
  const { vault } = await context.open();
  const entries = await passwordsIn(vault);
  const old = findEntry(entries, { ...options, site }, "password");
  const secret = await vault.getPassword(old.id);
  // A name that only repeats the host follows the address.
  const ownName = old.origin && old.name === new URL(old.origin).host ? "" : old.name;
  const item = checked({
    name: options.name ?? ownName,
    url: options.url ?? secret.url,
    username: options.newUsername ?? old.username,
    password: password ?? secret.password,
    notes: notes ?? secret.notes,
  });
  if (!isFor(old, item)) refuseTwin(entries, item);
  return stored("Changed", await vault.changePassword(old.id, item), generated);
}

async function generate(_: Context, { rules }: Content): Promise<Result> {
  const password = generatePassword(rules, systemRandom);
  return { json: { password }, secret: password };
}

async function givenPassword({ host, output }: Context, { ask, passwordStdin }: Content): Promise<string | undefined> {
  if (ask || (passwordStdin && host.stdin.isTTY)) return typedPassword(host, output);
  return passwordStdin ? readText("The password", MAX_BYTES.password, host.stdin) : undefined;
}

async function givenNotes({ notesFile }: Content): Promise<string | undefined> {
  return notesFile === undefined ? undefined : readText("The notes file", MAX_BYTES.notes, createReadStream(notesFile));
}

function checked(item: NewPassword): NewPassword {
  const flaw = flawOf(item);
  if (flaw) throw new Failure("bad-input", `That cannot be stored: ${flaw}.`);
  return item;
}

function refuseTwin(entries: readonly PasswordEntry[], item: NewPassword): void {
  const twin = entries.find((entry) => isFor(entry, item));
  if (!twin) return;
  const advice = `To replace it: ${COMMAND} change --id ${twin.id} --ask`;
  throw new Failure("exists", `The vault already has ${describe(twin)}.`, [advice], { candidates: [twin] });
}

function isFor({ origin, name, username }: PasswordEntry, item: NewPassword): boolean {
  return (origin ?? name) === (originOf(item.url) ?? item.name) && username === item.username;
}

async function passwordsIn(vault: Vault): Promise<PasswordEntry[]> {
  return (await vault.entries()).filter((entry): entry is PasswordEntry => entry.kind === "password" && !entry.removed);
}

function stored(verb: string, entry: PasswordEntry, generated: string | undefined): Result {
  return { json: { ...entry, password: generated }, lines: [`${verb} ${describe(entry)}.`], secret: generated };
}
