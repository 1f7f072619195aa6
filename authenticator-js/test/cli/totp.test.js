import { createHmac } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { detaching } from "../../src/cli/background";
import { BlobFolder } from "../../src/cli/blobs";
import { scratchFolder, TestCli } from "../support/cli";
import { household, PASSPHRASE } from "../support/vault";

const KEY = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
const URI = `otpauth://totp/Bank:adult?secret=${KEY}&digits=8`;
const NAME = "0".repeat(32);

let home;
let cli;

beforeEach(async () => {
  home = await household();
  cli = TestCli.of(home.laptop);
  vi.spyOn(Date, "now").mockImplementation(() => home.log.time * 1000);
});

const failed = (status, code) => ({ status, error: { code } });

describe("totp add", () => {
  it("takes the key from an argument, a pipe or a prompt, and never shows it", async () => {
    const runs = [
      await cli.run(["totp", "add", "bank.example", URI, "--json"]),
      await cli.run("totp add Mail - -u ann", { stdin: `${KEY.toLowerCase()}\r\n` }),
      await cli.run("totp add Shop --url shop.example", { answers: [URI] }),
    ];
    expect(JSON.stringify(runs)).not.toMatch(/GEZD/i);
    expect(runs[1].stdout).toContain("SHA-1, 6 digits, every 30 seconds");
    expect((await cli.json("list --kind code")).entries).toMatchObject([
      { origin: "https://bank.example", username: "adult", digits: 8 },
      { name: "Mail", origin: null, username: "ann" },
      { name: "Shop", origin: "https://shop.example" },
    ]);
    expect(await cli.json(["totp", "add", "bank.example", URI])).toMatchObject(failed(5, "exists"));
    expect(await cli.json("totp add Other")).toMatchObject(failed(7, "no-terminal"));
  });

  it.each([
    `totp add ${URI}`,
    `totp add ${URI} Bank`,
    `totp add ${KEY} Bank`,
    `totp ${URI}`,
    `totp ${KEY}`,
    "totp add Bank GEZD GNBV",
    `totp add Bank ${KEY}0`,
    `totp add Bank ${KEY} --url nowhere`,
  ])("refuses %s without repeating the key", async (args) => {
    const { status, stderr } = await cli.run(args);
    expect([status, stderr]).toEqual([2, expect.not.stringContaining("GEZD")]);
  });
});

it("a code is alone on stdout, and the background process follows even a failure", async () => {
  await cli.run(["totp", "add", "Bank", URI]);
  const counter = Buffer.alloc(8);
  counter.writeUInt32BE(Math.floor(home.log.time / 30), 4);
  const mac = createHmac("sha1", "12345678901234567890").update(counter).digest();
  const expected = String(mac.readUInt32BE(mac[19] & 15) & 0x7fffffff).padStart(8, "0");

  const { stdout, stderr } = await cli.run("totp code bank");
  expect([stdout, stderr]).toEqual([`${expected.slice(-8)}\n`, expect.stringMatching(/ 0%.* 50%.* 100%/s)]);
  expect((await cli.run("audit")).stdout).toContain("Used a one-time code for Bank");

  home.log.routes["POST /codes/preparations"] = () => home.log.refuse("unavailable");
  expect(await cli.json("totp code bank")).toMatchObject(failed(11, "unreachable"));
  expect(cli.detached).toHaveLength(3);
});

it("the other commands know codes", async () => {
  const stdin = `name,url,username,password,totp\nBank,bank.example,adult,,${KEY}\nGame,,adult,,steam://${KEY}`;
  const report = await cli.json("import -", { stdin });
  expect(report).toMatchObject({ importedCodes: 1, codes: [{ digits: 6 }], skippedCodes: [{ line: 3 }] });
  expect(JSON.stringify(report)).not.toMatch(/GEZD|"key"/);
  expect(cli.detached).toHaveLength(1);
  expect(await cli.json("import -", { stdin })).toMatchObject({ importedCodes: 0, skippedCodes: { length: 2 } });
  expect(await cli.json("status")).toMatchObject({ passwords: 2, passkeys: 1, codes: 1, codesReady: 0 });
  expect((await cli.run("export")).stderr).toMatch(/1 one-time code: .*cannot be exported/);

  expect((await cli.run("remove bank.example")).stderr).toContain("--kind");
  await cli.run("remove bank.example --kind code");
  expect(await cli.json("totp code bank.example")).toMatchObject(failed(3, "not-found"));
  expect(await cli.json("restore bank.example")).toMatchObject({ kind: "code", removed: false });
});

describe("the background process", () => {
  it("gets the vault's key on its input and no secret elsewhere, unless it is turned off", async () => {
    await cli.run(["totp", "add", "Bank", URI], { env: { CLOAKROOM_VAULT_RECOVERY_KEY: PASSPHRASE } });
    await cli.run(["totp", "add", "Mail", URI], { env: { CLOAKROOM_VAULT_BACKGROUND: "off" } });
    const env = { CLOAKROOM_VAULT: cli.folder, SSH_CONNECTION: "no browser" };
    expect(cli.detached).toEqual([{ args: ["totp", "prepare-ahead"], env, input: cli.sessionKey }]);
  });

  it("has none of the caller's streams", async () => {
    const folder = scratchFolder();
    const [script, report] = [join(folder, "child.cjs"), join(folder, "report")];
    writeFileSync(
      script,
      `const fs = require("node:fs");
       const isNull = (fd) => fs.fstatSync(fd).rdev === fs.statSync("/dev/null").rdev;
       fs.writeFileSync(process.argv[2], [fs.readFileSync(0), isNull(1), isNull(2)].join());`,
    );
    detaching(script)([report], {}, Buffer.from("the key"));
    await vi.waitFor(() => expect(readFileSync(report, "utf8")).toBe("the key,true,true"), 20_000);
  });

  it("leaves the work to one that is at it", async () => {
    const second = vi.fn();
    await new BlobFolder(cli.folder).inBackground(0, () =>
      expect(new BlobFolder(cli.folder).inBackground(0, second)).rejects.toMatchObject({ code: "busy" }),
    );
    expect(second).not.toHaveBeenCalled();
  });
});

describe("prepared codes", () => {
  it("are private files, and a killed writer's draft is cleared", async () => {
    const [blobs, path] = [new BlobFolder(cli.folder), join(cli.folder, "prepared-codes")];
    expect([await blobs.names(), await blobs.read(NAME)]).toEqual([[], undefined]);
    await blobs.write(NAME, Uint8Array.of(7));
    writeFileSync(join(path, `${NAME}.1.draft`), "");
    expect(await blobs.exclusively(() => blobs.names())).toEqual([NAME]);
    expect([readdirSync(path), statSync(join(path, NAME)).mode & 0o777]).toEqual([[NAME], 0o600]);
    expect(await blobs.read(NAME)).toEqual(Uint8Array.of(7));
    await expect(blobs.remove("../vault.sealed")).rejects.toThrow(RangeError);
  });

  it("do not bring back a deleted vault's folder", async () => {
    const gone = join(cli.folder, "gone");
    await expect(new BlobFolder(gone).write(NAME, Uint8Array.of(7))).rejects.toThrow();
    expect(existsSync(gone)).toBe(false);
  });
});
