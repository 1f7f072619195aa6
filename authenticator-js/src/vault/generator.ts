import type { Random } from "../groups/random";

/** Password rules that are unknown, oversized or unsatisfiable. The message names the cause. */
export class BadRules extends Error {
  override readonly name = "BadRules";
}

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** A random password. `rules` is a `passwordrules` attribute. */
export function generatePassword(rules: string | undefined, random: Random): string {
  if (rules?.trim()) throw new BadRules("Only the default rules are known");
  return Array.from(random(20), (byte) => ALPHABET.charAt(byte % ALPHABET.length)).join("");
}
