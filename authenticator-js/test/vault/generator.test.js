import { numberToBytesBE } from "@noble/curves/utils.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BadRules, generatePassword } from "../../src/vault/generator";
import { seededRandom } from "../support/fixtures";

const random = seededRandom("generator");
const samples = (rules, count = 40) => Array.from({ length: count }, () => generatePassword(rules, random));
const alphabetOf = (rules) => [...new Set(samples(`${rules}; minlength: 256`, 8).join(""))].sort().join("");

test.for([undefined, "", " \n"])("with the rules %j, a password has 20 characters of four kinds", (rules) => {
  const passwords = samples(rules);
  expect(new Set(passwords).size).toBe(passwords.length);
  for (const password of passwords) {
    for (const pattern of [/^[A-Za-z0-9!@#$]{20}$/, /[A-Z]/, /[a-z]/, /\d/, /[!@#$]/])
      expect(password).toMatch(pattern);
    expect(password).not.toMatch(/(.)\1\1/);
  }
});

test.for([
  ["minlength: 8", 20],
  ["minlength: 8; maxlength: 12", 12],
  ["minlength: 32; maxlength: 99999999999999999999", 32],
  ["minlength: 30; minlength: 25", 30],
  ["maxlength: 6; maxlength: 9", 6],
  ["minlength: 256; required: upper; required: lower; required: digit; required: special; max-consecutive: 3", 256],
])("%s gives %i characters", ([rules, length]) => {
  expect(generatePassword(rules, random)).toHaveLength(length);
});

test.for([
  ["allowed: digit", /^0123456789$/],
  ["allowed: upper", /^[A-Z]{26}$/],
  [" ;ALLOWED\t:\nLower ,DIGIT;; Max-Consecutive : 2 ", /^\d{10}[a-z]{26}$/],
  ["allowed: special", /^[!-/:-@[-`{-~]{32}$/],
  ["allowed: ascii-printable", /^[!-~]{94}$/],
  ["required: unicode", /^[!-~]{94}$/],
  ["maxlength: 300", /^[!-~]{94}$/],
  ["required: [aB]; allowed: [c], [d]", /^Bacd$/],
  ["allowed: [-;,:[]]", /^,-:;\[\]$/],
  ["allowed: [!-_ é§]", /^!_$/],
  ["required: [ ]; allowed: [a]", /^ a$/],
])("%j draws on %s", ([rules, alphabet]) => {
  expect(alphabetOf(rules)).toMatch(alphabet);
});

test("rules that almost no random string meets are met", () => {
  const each = [..."!#$%&*+="].map((character) => `required: [${character}]`).join(";");
  expect([...generatePassword(`${each}; allowed: unicode; maxlength: 8`, random)].sort().join("")).toBe("!#$%&*+=");
  expect(generatePassword("allowed: [ab]; max-consecutive: 1; minlength: 200", random)).toMatch(/^b?(ab)+a?$/);
});

/** Tries every way to give each class a character of its own. */
function meets(characters, [first, ...others]) {
  return !first || characters.some((it, i) => first.includes(it) && meets(characters.toSpliced(i, 1), others));
}

test("the random numbers below the count give each fitting password once, and the next is drawn again", () => {
  const someOf = fc.subarray([..."abcd"], { minLength: 1 });
  const shapes = [
    someOf,
    fc.array(someOf, { maxLength: 4 }),
    fc.integer({ min: 1, max: 4 }),
    fc.integer({ min: 1, max: 4 }),
  ];
  fc.assert(
    fc.property(...shapes, (allowed, required, length, run) => {
      const classes = required.map((characters) => `required: [${characters.join("")}];`).join("");
      const rules = `${classes} allowed: [${allowed.join("")}]; maxlength: ${length}; max-consecutive: ${run}`;
      const alphabet = [...new Set([allowed, ...required].flat())];
      let all = [""];
      for (let i = 0; i < length; i++) all = all.flatMap((start) => alphabet.map((next) => start + next));
      const fitting = all.filter((it) => meets([...it], required) && !new RegExp(`(.)\\1{${run}}`).test(it));
      if (fitting.length === 0) return void expect(() => generatePassword(rules, random)).toThrow(BadRules);

      const drawing = (...numbers) => generatePassword(rules, (size) => numberToBytesBE(numbers.shift(), size));
      expect(fitting.map((_, number) => drawing(number)).sort()).toEqual(fitting.sort());
      expect(drawing(fitting.length, fitting.length - 1)).toBe(drawing(fitting.length - 1));
    }),
    { numRuns: 80 },
  );
});

const tangled = [..."abcdefghijklmnop"].map((letter) => `required: digit, [${letter}];`).join("");

test.for([
  ["colour: blue", /rule "colour" is unknown/],
  ["required: emoji", /class "emoji" is unknown/],
  ["required: \u001b[2J", /class "\?" is unknown/],
  ["required upper", /"required" has no colon/],
  ["required: ;", /names no class/],
  ["required: [abc", /no closing bracket/],
  ["allowed: [a-z]", /has a range/],
  ["required: [äö]", /required class has no printable/],
  ["allowed: []", /allowed class has no printable/],
  ["minlength: -1", /needs a whole number/],
  ["maxlength: 1 2", /needs a whole number/],
  ["minlength: 257", /above 256/],
  ["minlength: 9; maxlength: 8", /above the maxlength/],
  ["maxlength: 0", /maxlength is 0/],
  ["required: upper; required: digit; maxlength: 1", /more characters than/],
  ["allowed: [a]; max-consecutive: 3", /max-consecutive/],
  ["max-consecutive: 0", /max-consecutive/],
  ["required: digit;".repeat(17), /more than 16/],
  ["allowed: digit;".repeat(300), /longer than 4096/],
  [tangled, /too many ways/],
])("bad rule set %# is refused with its cause", ([rules, cause]) => {
  expect(() => generatePassword(rules, random)).toThrow(BadRules);
  expect(() => generatePassword(rules, random)).toThrow(cause);
});

test("any text gives a password or BadRules", () => {
  const words = ["required", "allowed", "maxlength", "digit", "[", "]", "-", ":", ";", ",", " ", "7", "\ud800"];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...words, "required:", "allowed:[ab]") }), (rules) => {
      try {
        expect(generatePassword(rules, random)).toMatch(/^[ -~]+$/);
      } catch (error) {
        expect(error).toBeInstanceOf(BadRules);
      }
    }),
    { numRuns: 300 },
  );
});

test("a stuck source of randomness is an error, not a loop", () => {
  expect(() => generatePassword(undefined, (size) => new Uint8Array(size).fill(255))).toThrow(/stuck/);
});
