import { expect, test } from "vitest";
import { entriesFor } from "../src/pbc/entries";
import { brokenRules } from "../src/pbc/policy";

const passes = (kind, value, password) => brokenRules([{ kind, value, message: "" }], password).length === 0;

test.each([
  ["length", "5", "cafés", "cafe\u0301"],
  ["maxLength", "4", "cafe\u0301", "cafés"],
  ["digits", "2", "a1٢", "a1"],
  ["lowerCase", "2", "Aßé", "ABé"],
  ["upperCase", "2", "ÉAb", "Éab"],
  ["specialChars", "1", "a b", "cafe\u0301"],
  ["notUsername", "ada", "ada1", "ADA"],
  ["notEmail", "ada@example.org", "ada", "Ada@example.org"],
  ["notContainsUsername", "zoe\u0308", "zoe", "my ZOË!"],
  ["regexPattern", "a|b", "b", "ab"],
  ["regexPattern", "(?=.*[\\!\\-\\@])\\\\\\w+.", "\\ab-", "\\ab0"],
])("the rule %s(%s) takes %j and refuses %j", (kind, value, good, bad) => {
  expect([passes(kind, value, good), passes(kind, value, bad)]).toEqual([true, false]);
});

test.each(["\\p{Punct}+", "a*+", "\\Qa\\E", "\\Aa\\z"])("the Java pattern %s is not misread", (pattern) => {
  expect(() => passes("regexPattern", pattern, "a")).toThrow(SyntaxError);
});

test("finds an account's entries by its handle or any name, and gives a name to its newer holder", () => {
  const entries = [
    { account: "B", names: ["zoë", "zoe@example.org"] },
    { account: "A", names: ["zoë"] },
    { account: "B", names: ["earlier"] },
  ];
  expect(entriesFor(entries, " ZOE\u0308 ")).toEqual([entries[0], entries[2]]);
  expect(entriesFor(entries, "A")).toEqual([entries[1]]);
  expect(entriesFor(entries, "nobody")).toEqual([]);
});
