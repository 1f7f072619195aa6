// Arbitraries that damage a valid input a few times over.
import fc from "fast-check";

const NUMBERS = [[0], [1], [2], [255], [255, 255], [0, 0, 0, 0], [127, 255, 255, 255], [0, 31, 255, 255, 255, 255]];
const TOKENS = [..."\"',;:|&=%?#[]/\\\n\r\t\0 -", "\ufeff", "\ud800", "🧥", "%E0", "__proto__", "0", "9".repeat(20)];
const VALUES = [
  undefined,
  null,
  true,
  0,
  -1,
  0.5,
  2 ** 32,
  2 ** 53,
  "",
  "A",
  "AA",
  "\ud800",
  "constructor",
  [],
  [null],
  {},
];

const repeatedly = (seeds, edit, apply) =>
  fc
    .tuple(fc.constantFrom(...seeds), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([seed, edits]) => edits.reduce(apply, seed));

/** Lengths and counts tend to come first. */
const place = fc.oneof(fc.nat(128), fc.noBias(fc.nat()));
const dropped = fc.oneof(fc.nat(8), fc.constantFrom(null, null, null, Infinity));

function splice(items, [where, count, added]) {
  const at = where % (items.length + 1);
  return [...items.slice(0, at), ...added, ...items.slice(at + (count ?? added.length))];
}

export function bytes(...seeds) {
  const added = fc.oneof(fc.constantFrom([], ...NUMBERS), fc.uint8Array({ maxLength: 4 }));
  return repeatedly(seeds, fc.tuple(place, dropped, added), (message, edit) => Uint8Array.from(splice(message, edit)));
}

export function text(...seeds) {
  const words = seeds.flatMap((seed) => seed.match(/[\w-]+\W?/g) ?? []);
  const added = fc.oneof(
    fc.constantFrom("", ...TOKENS),
    fc.constantFrom("", ...words),
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  return repeatedly(seeds, fc.tuple(place, dropped, added), (message, edit) => splice(message, edit).join(""));
}

/** Replaces members at any depth, with values of another type or with a damaged text. */
export function json(...seeds) {
  const edit = fc.tuple(
    fc.noBias(fc.nat()),
    fc.option(fc.constantFrom(...VALUES.map((value) => [value])), { freq: 4 }),
  );
  return repeatedly(seeds, edit, (original, [where, replacement]) => {
    const root = { value: structuredClone(original) };
    const members = membersOf(root);
    const [parent, name] = members[where % members.length];
    const old = String(parent[name]);
    parent[name] = replacement ? structuredClone(replacement[0]) : splice(old, [where, 1, "_"]).join("");
    return root.value;
  });
}

/** JSON as it is sent or sealed, with damage to its members or to its bytes. */
export function jsonBytes(...seeds) {
  const encode = (value) => new TextEncoder().encode(JSON.stringify(value));
  return fc.oneof(json(...seeds).map(encode), bytes(...seeds.map(encode)));
}

function membersOf(parent) {
  return Object.entries(parent).flatMap(([name, value]) => [
    [parent, name],
    ...(value && typeof value === "object" ? membersOf(value) : []),
  ]);
}
