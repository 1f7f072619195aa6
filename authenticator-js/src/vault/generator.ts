import { bitLen, bitMask, bytesToNumberBE } from "@noble/curves/utils.js";
import type { Random } from "../groups/random";
import { BadRules, type PasswordRules, parseRules } from "./password-rules";
import { PasswordSpace } from "./password-space";

export { BadRules };

const DEFAULT_RULES = "required: upper; required: lower; required: digit; required: [!@#$]; max-consecutive: 2";
const USUAL_LENGTH = 20;
const MAX_LENGTH = 256;
/** Each draw succeeds at least half of the time. */
const MAX_DRAWS = 128;

/**
 * A password of 20 characters, or as near to that as the rules allow, uniform among those of its length that satisfy them.
 * It holds only printable ASCII, and a space only if one is required. `rules` is a site's `passwordrules` attribute.
 */
export function generatePassword(rules: string | undefined, random: Random): string {
  const parsed = parseRules(rules?.trim() ? rules : DEFAULT_RULES);
  const length = lengthFor(parsed);
  const space = new PasswordSpace(parsed, length);
  if (space.size === 0n) throw new BadRules(`No password of ${length} characters satisfies max-consecutive`);
  return space.password(randomBelow(space.size, random));
}

function lengthFor({ minLength, maxLength, required }: PasswordRules): number {
  if (minLength > MAX_LENGTH) throw new BadRules(`The minlength is above ${MAX_LENGTH}`);
  if (minLength > maxLength) throw new BadRules("The minlength is above the maxlength");
  if (maxLength === 0) throw new BadRules("The maxlength is 0");
  if (maxLength < required.length) throw new BadRules("The rules require more characters than the maxlength allows");
  return Math.min(Math.max(USUAL_LENGTH, minLength), maxLength);
}

function randomBelow(limit: bigint, random: Random): bigint {
  const bits = bitLen(limit);
  for (let draw = 0; draw < MAX_DRAWS; draw++) {
    const number = bytesToNumberBE(random(Math.ceil(bits / 8))) & bitMask(bits);
    if (number < limit) return number;
  }
  throw new Error("The source of randomness is stuck");
}
