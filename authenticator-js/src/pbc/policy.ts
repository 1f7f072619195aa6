/** One part of the realm's password policy. `value` is a number, a name or a pattern. */
export interface Rule {
  readonly kind: keyof typeof CHECKS;
  readonly value: string;
  readonly message: string;
}

type Check = (password: string, value: string) => boolean;

function atLeast(characters: RegExp): Check {
  return (password, count) => (password.match(characters)?.length ?? 0) >= Number(count);
}

const differs: Check = (password, name) => password.toLowerCase() !== folded(name);

const CHECKS = {
  length: (password, count) => password.length >= Number(count),
  maxLength: (password, count) => password.length <= Number(count),
  digits: atLeast(/\p{Nd}/gu),
  lowerCase: atLeast(/\p{Lowercase}/gu),
  upperCase: atLeast(/\p{Uppercase}/gu),
  specialChars: atLeast(/[^\p{L}\p{Nd}]/gu),
  notUsername: differs,
  notEmail: differs,
  notContainsUsername: (password, name) => !password.toLowerCase().includes(folded(name)),
  regexPattern: (password, pattern) => fromJava(pattern).test(password),
} satisfies Record<string, Check>;

/** Judges the password in the form that counts, NFKC. Throws `SyntaxError` for a pattern that only Java can read. */
export function brokenRules(rules: readonly Rule[], password: string): Rule[] {
  return rules.filter((rule) => !CHECKS[rule.kind](password.normalize("NFKC"), rule.value));
}

function folded(name: string): string {
  return name.normalize("NFKC").toLowerCase();
}

/** Java matches the whole text, and lets any punctuation be escaped. The flag makes most of its other syntax an error here. */
function fromJava(pattern: string): RegExp {
  const plain = pattern.replace(/\\([^A-Za-z0-9])/gu, (_, mark: string) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
  return new RegExp(`^(?:${plain})$`, "u");
}
