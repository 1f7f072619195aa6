import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { writeExport } from "../../src/transfer/export";
import { readExport } from "../../src/transfer/import";

const awkward = ["=", "+", "-", "@", "'", '"', ",", ";", "\t", "\r", "\n", " ", "\\", "\0", "\ufeff", "\ufffd", "0"];
const text = fc.oneof(
  fc.string({ unit: fc.constantFrom(...awkward) }),
  fc.string({ unit: "binary" }),
  fc.constantFrom("#NAME?", "1.23457E+11", "007"),
);
const anyItems = fc
  .array(fc.record({ name: text, url: text, username: text, password: text.filter(Boolean), notes: text }))
  .map((items) => items.map((item, i) => ({ ...item, name: `${item.name}n`, username: `${item.username}${i}` })));
const stored = (items, removed = false) =>
  items.map(({ name, username, ...secret }) => ({ entry: { name, username, removed }, secret }));
const textOf = (items, format) => Buffer.from(writeExport(stored(items), format).bytes).toString();
const ITEM = { name: "Bank", url: "https://bank.example", username: "+4915", password: "=1+1", notes: "" };

describe("an export", () => {
  it.each(["csv", "spreadsheet"])("as %s is imported exactly", (format) => {
    fc.assert(
      fc.property(anyItems, (items) => {
        expect(readExport(writeExport(stored(items), format).bytes, [])).toMatchObject({ items, skipped: [] });
      }),
    );
  });

  it("as CSV has Chrome's columns and unchanged values, and counts what a spreadsheet would run", () => {
    expect(parse(textOf([ITEM], "csv"), { columns: true })).toEqual([{ ...ITEM, notes: undefined, note: "" }]);
    expect(writeExport(stored([ITEM]), "csv").warnings.join()).toMatch(/run 2 of its cells/);
  });

  it("for a spreadsheet has no formula, whichever separator is assumed", () => {
    fc.assert(
      fc.property(anyItems, (items) => {
        const file = textOf(items, "spreadsheet");
        for (const cell of parse(file, { bom: true }).flat()) expect(cell).toMatch(/^(?:'|$)/);
        expect(file).not.toMatch(/[;\t\r\n][ "]*[=+\-@]/);
      }),
    );
  });

  it("for a spreadsheet is imported after it was saved again, with or without the apostrophes", () => {
    const saved = textOf([ITEM], "spreadsheet").replaceAll('"', "").replaceAll(",", ";");
    expect(readExport(Buffer.from(saved), []).items).toEqual([ITEM]);
    expect(readExport(Buffer.from(saved.replaceAll("'", "")), []).items).toEqual([ITEM]);
  });

  it("as JSON has a version and no removed entries", () => {
    const { bytes } = writeExport([...stored([ITEM]), ...stored([ITEM], true)], "json");
    expect(JSON.parse(Buffer.from(bytes))).toEqual({ version: 1, passwords: [ITEM] });
  });
});
