import { readFileSync } from "node:fs";
import { base32nopad } from "@scure/base";
import { describe, expect, it } from "vitest";
import { readExport } from "../../src/transfer/import";
import { MAX_CODES } from "../../src/vault/entries";

const KEY = "JBSWY3DPEHPK3PXP";
const OTHER = "GEZDGNBVGY3TQOJQ";
const uri = (more = "", key = KEY) => `otpauth://totp/Shop:ann?secret=${key}${more}`;
const read = (lines, ...more) => readExport(Buffer.from(lines.join("\n")), ...(more.length > 0 ? more : [[]]));
const bitwarden = (...rows) => ["name,login_uri,login_username,login_password,login_totp,fields,notes", ...rows];
const shown = ({ codes }) => codes.map((code) => ({ ...code, key: base32nopad.encode(code.key) }));
const stored = (origin, username, more) => ({ kind: "code", name: "", origin, username, removed: false, ...more });

describe("a code is read", () => {
  it.each([
    ["bitwarden.csv", [{ name: "Bank", url: "https://bank.example.com/?ids=1,2", username: "ann", key: KEY }]],
    ["1password8.csv", [{ name: "Shop", url: "shop.example.com", algorithm: "SHA1", digits: 6, period: 30, key: KEY }]],
    ["keepassxc.csv", [{ name: "Wiki", username: "a.smith", algorithm: "SHA256", digits: 8, period: 60, key: OTHER }]],
    ["chrome.csv", []],
  ])("from %s", (name, codes) => {
    const plan = readExport(readFileSync(new URL(`exports/${name}`, import.meta.url)), []);
    expect(shown(plan)).toMatchObject(codes);
    expect(plan.skippedCodes).toEqual([]);
  });

  it.each(["totp", "otpSecret", "otpUrl", "OTPAuth", "one-time password(TOTP_7F3A)"])("from a column %s", (heading) => {
    const plan = read([`title,password,${heading}`, `Shop,hunter2,${KEY.toLowerCase().replace(/..../g, "$& ")}`]);
    expect(shown(plan)).toMatchObject([{ name: "Shop", key: KEY }]);
    expect(plan.items).toMatchObject([{ notes: "" }]);
  });

  it("from a custom field, which then stays out of the notes", () => {
    const plan = read(bitwarden(`a,,ann,hunter2,${KEY},"Copy: ${uri()}\r\nSpare: ${uri("", OTHER)}\nPIN: 1",`));
    expect(shown(plan)).toMatchObject([{ key: KEY }, { key: OTHER }]);
    expect(plan).toMatchObject({ items: [{ notes: "PIN: 1" }], skippedCodes: [] });
  });

  it("from a row without a password, under the URI's names if it has none", () => {
    const plan = read(bitwarden(`,,,,${uri()},,`, `b,,,,otpauth://totp/b:none?secret=${KEY},,Ask for Joe`));
    expect(plan.codes).toMatchObject([
      { name: "Shop", username: "ann" },
      { name: "b", username: "" },
    ]);
    expect(plan).toMatchObject({
      items: [],
      skipped: [],
      warnings: [{ lines: [3], message: expect.stringMatching(/notes/) }],
    });
  });

  it("from a row whose password the vault has, or a spreadsheet has ruined", () => {
    const existing = [{ ...stored("https://a.org", "ann"), kind: "password" }];
    const plan = read(bitwarden(`a,a.org,ann,hunter2,${KEY},,`, `b,b.org,ann,#NAME?,${KEY},,`), existing);
    expect(plan).toMatchObject({ items: [], skipped: { length: 2 }, codes: { length: 2 } });
  });
});

describe("a code is skipped and reported", () => {
  it.each([
    [`b,b.org,ann,x,steam://${KEY},,`, /Steam/],
    [`b,b.org,ann,x,${uri("&digits=5&encoder=steam")},,`, /Steam/],
    [`b,b.org,ann,x,${uri().replace("totp", "hotp")},,`, /HOTP/],
    [`b,b.org,ann,x,${uri("&digits=10")},,`, /6 to 8 digits$/],
    [`${KEY}1,b.org,ann,x,${KEY}1,,`, /not base32/],
    ["b,b.org,ann,x,phone,,", /too short/],
    [`b,b.org,ann,x,${KEY.repeat(200)},,`, /longer than/],
    [`,,,,${KEY},,`, /neither a name nor an address/],
    [`b,b.org,ann,x,,${KEY},,`, /columns are uncertain/],
    [`a,https://a.org/login,ann,x,${uri()},,`, /duplicate of line 2$/],
  ])("%#", (row, reason) => {
    const plan = read(bitwarden(`a,a.org,ann,first,${KEY},,`, row));
    expect(plan.codes).toHaveLength(1);
    expect(plan.skippedCodes).toMatchObject([{ line: 3, reason: expect.stringMatching(reason) }]);
    expect(JSON.stringify([plan.skippedCodes, plan.warnings])).not.toContain(KEY);
  });

  it("when the vault has it, unless it was removed there", () => {
    const existing = [stored("https://a.org", "ann"), stored("https://b.org", "ann", { removed: true })];
    const plan = read(bitwarden(`a,a.org,ann,x,${KEY},,`, `b,b.org,ann,y,${KEY},,`), existing);
    expect(plan).toMatchObject({
      items: { length: 2 },
      codes: [{ name: "b" }],
      skippedCodes: [{ line: 2, name: "a" }],
    });
  });

  it("when the vault is full", () => {
    const existing = Array.from({ length: MAX_CODES - 1 }, (_, i) => stored("https://z.org", `${i}`));
    const plan = read(bitwarden(`a,a.org,ann,,${KEY},,`, `b,b.org,ann,,${KEY},,`), existing);
    expect(plan.skippedCodes).toMatchObject([{ line: 3, reason: expect.stringMatching(/at most 256/) }]);
  });

  it("when a login takes several logs", () => {
    const plan = read(bitwarden(`a,a.org,ann,hunter2,${KEY},,`), [], 2);
    expect(plan).toMatchObject({ items: [{ notes: "" }], codes: [], skippedCodes: [{ line: 2 }] });
    expect(plan.skippedCodes[0].reason).toMatch(/threshold of 1/);
  });
});

it("a key in the notes stays there, with a warning", () => {
  const plan = read(bitwarden(`a,a.org,ann,hunter2,,,${uri()}`));
  expect(plan).toMatchObject({ items: [{ notes: uri() }], codes: [], warnings: [{ lines: [2] }] });
  expect(plan.warnings[0].message).toMatch(/notes hold a key/);
});
