/** Password rules that are unknown, oversized or unsatisfiable. The message names the cause. */
export class BadRules extends Error {
  override readonly name = "BadRules";
}

/** Each class is a string of distinct printable ASCII characters, in order. */
export interface PasswordRules {
  readonly alphabet: string;
  /** Each takes a character of its own: sites repeat `required: digit` to ask for two. */
  readonly required: readonly string[];
  readonly minLength: number;
  readonly maxLength: number;
  readonly maxConsecutive: number;
}

const MAX_TEXT = 4096;
const MAX_REQUIRED = 16;

const PRINTABLE = Array.from({ length: 95 }, (_, i) => String.fromCharCode(0x20 + i));
const matching = (pattern: RegExp) => PRINTABLE.filter((character) => pattern.test(character)).join("");
const NAMED_CLASSES = new Map([
  ["upper", matching(/[A-Z]/)],
  ["lower", matching(/[a-z]/)],
  ["digit", matching(/[0-9]/)],
  ["special", matching(/[^A-Za-z0-9]/)],
  ["ascii-printable", PRINTABLE.join("")],
  // It means any character, and ASCII is what every keyboard has and no site normalises.
  ["unicode", PRINTABLE.join("")],
]);

/** A custom class, whose last character may be `]`; a word or number; or any other character. */
const TOKEN = /\[[^\]]*\]\]?|[\w-]+|\S/gu;

/** @internal Reads a `passwordrules` attribute. Where a rule is repeated, the strictest holds. */
export function parseRules(text: string): PasswordRules {
  if (text.length > MAX_TEXT) throw new BadRules(`The rules are longer than ${MAX_TEXT} characters`);
  const [allowed, required]: [string[], string[]] = [[], []];
  let [minLength, maxLength, maxConsecutive] = [0, Infinity, Infinity];
  for (const [name = "", colon, ...value] of splitAt(";", text.match(TOKEN) ?? [])) {
    const rule = name.toLowerCase();
    if (colon !== ":") throw new BadRules(`The rule ${quoted(name)} has no colon`);
    if (rule === "allowed") allowed.push(charactersOf(rule, value));
    else if (rule === "required") required.push(usable(charactersOf(rule, value), "A required class"));
    else if (rule === "minlength") minLength = Math.max(minLength, numberOf(rule, value));
    else if (rule === "maxlength") maxLength = Math.min(maxLength, numberOf(rule, value));
    else if (rule === "max-consecutive") maxConsecutive = Math.min(maxConsecutive, numberOf(rule, value));
    else throw new BadRules(`The rule ${quoted(name)} is unknown`);
  }
  if (required.length > MAX_REQUIRED) throw new BadRules(`The rules require more than ${MAX_REQUIRED} classes`);
  const named = [...allowed, ...required];
  const offered = usable((named.length > 0 ? named : PRINTABLE).join(""), "The allowed class");
  return { alphabet: printableOf(offered + required.join("")), required, minLength, maxLength, maxConsecutive };
}

function splitAt(separator: string, tokens: readonly string[]): string[][] {
  const groups: string[][] = [[]];
  for (const token of tokens) {
    if (token === separator) groups.push([]);
    else groups.at(-1)?.push(token);
  }
  return groups.filter((group) => group.length > 0);
}

function charactersOf(rule: string, value: readonly string[]): string {
  const classes = value.filter((token) => token !== ",");
  if (classes.length === 0) throw new BadRules(`The rule ${quoted(rule)} names no class`);
  return classes.map((token) => (token.startsWith("[") ? customClass(token) : namedClass(token))).join("");
}

function namedClass(name: string): string {
  const characters = NAMED_CLASSES.get(name.toLowerCase());
  if (characters === undefined) throw new BadRules(`The character class ${quoted(name)} is unknown`);
  return characters;
}

function customClass(token: string): string {
  if (!token.endsWith("]")) throw new BadRules("A custom class has no closing bracket");
  // Taken literally, [a-z] would give a password of two letters.
  if (/[a-z]-[a-z]|\d-\d/i.test(token)) throw new BadRules(`The class ${quoted(token)} has a range, which is unknown`);
  // The syntax counts a hyphen only in first place.
  return token.slice(1, -1).replace(/(?!^)-/g, "");
}

function numberOf(rule: string, value: readonly string[]): number {
  const digits = value.join(" ");
  if (!/^\d+$/.test(digits)) throw new BadRules(`The rule ${quoted(rule)} needs a whole number`);
  return Number(digits);
}

/** Leaves out the space unless there is nothing else, because forms trim it and people overlook it. */
function usable(characters: string, subject: string): string {
  const printable = printableOf(characters);
  if (printable === "") throw new BadRules(`${subject} has no printable ASCII character`);
  return printable.trim() || printable;
}

function printableOf(characters: string): string {
  const present = new Set(characters);
  return PRINTABLE.filter((character) => present.has(character)).join("");
}

/** The rules come from a site, and the message may reach a terminal. */
function quoted(token: string): string {
  return `"${token.slice(0, 40).replace(/[^ -~]/g, "?")}"`;
}
