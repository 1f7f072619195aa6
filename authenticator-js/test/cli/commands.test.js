import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { scratchFolder, TestCli } from "../support/cli";
import { PliableLog } from "../support/log";
import { household, item } from "../support/vault";

let home;
let cli;

beforeEach(async () => {
  home = await household();
  cli = TestCli.of(home.laptop);
  vi.spyOn(Date, "now").mockImplementation(() => home.log.time * 1000);
});

const failed = (status, code) => ({ status, error: { code } });
const password = async (site) => (await cli.run(["get", site])).stdout;
const csv = (...rows) => ["name,url,username,password,note", ...rows].join("\n");

describe("enroll", () => {
  it("makes a vault that only its passphrase opens, and that its recovery key joins", async () => {
    const [first, second] = [new TestCli(new PliableLog()), new TestCli()];
    second.log = first.log;
    const made = await first.json("enroll --log log.example --name Desk");
    expect(made).toMatchObject({ status: 0, joined: false, device: { name: "Desk" } });
    expect(readdirSync(first.folder)).toEqual(["vault.sealed"]);
    expect(statSync(join(first.folder, "vault.sealed")).mode & 0o777).toBe(0o600);
    expect(await first.json("enroll --log log.example")).toMatchObject(failed(5, "already-enrolled"));
    const guess = { env: { CLOAKROOM_VAULT_PASSPHRASE: "a wrong guess" } };
    expect(await first.json("list", guess)).toMatchObject(failed(8, "wrong-passphrase"));

    const joining = (key) => second.json("enroll --log log.example", { env: { CLOAKROOM_VAULT_RECOVERY_KEY: key } });
    expect(await joining("0".repeat(26))).toMatchObject(failed(9, "wrong-recovery-key"));
    expect(await joining(made.recoveryKey)).toMatchObject({ status: 0, joined: true });
  });

  it("has a person repeat the passphrase and copy the recovery key", async () => {
    const ending = (shown) => /^ {4}(\S.*)$/m.exec(shown)[1];
    const answers = ["short", "long enough", "a slip", "long enough", "long enough", "no idea", ending];
    const env = { CLOAKROOM_VAULT_PASSPHRASE: "" };
    const { status, stderr } = await new TestCli(new PliableLog()).run("enroll --log log.example", { env, answers });
    expect(status).toBe(0);
    expect(stderr).toMatch(/at least 8.*differ.*not how it ends/s);
  });

  it("is what other commands point to", async () => {
    const { status, stderr } = await new TestCli(home.log).run("get bank.example");
    expect([status, stderr]).toEqual([6, expect.stringContaining("enroll --log")]);
  });
});

describe("passwords", () => {
  it("are generated to a site's rules, and alone on stdout", async () => {
    const added = await cli.run(["add", "new.example", "-u", "adult", "--rules", "maxlength: 6; allowed: digit"]);
    expect(added.stdout).toMatch(/^\d{6}\n$/);
    expect(await password("https://new.example/login")).toBe(added.stdout);
  });

  it("are read from stdin exactly, and not echoed", async () => {
    const added = await cli.run("add Router --password-stdin --json", { stdin: " pä\nss \r\n" });
    expect(added.stdout + added.stderr).not.toContain("pä");
    expect(await cli.json("get router")).toMatchObject({ name: "Router", origin: null, password: " pä\nss " });
  });

  it("are never taken from the arguments, nor repeated from them", async () => {
    for (const mistake of ["--password=hunter2", "--password hunter2", "-phunter2", "hunter2"]) {
      const { status, stderr } = await cli.run(`add new.example ${mistake}`);
      expect([status, stderr]).toEqual([2, expect.not.stringContaining("hunter2")]);
    }
  });

  it("are not stored twice, nor empty", async () => {
    expect(await cli.json("add bank.example -u adult")).toMatchObject(failed(5, "exists"));
    expect(await cli.json("add new.example --password-stdin")).toMatchObject(failed(2, "bad-input"));
  });

  it("are given only for the one entry that is meant", async () => {
    await home.phone.vault.addPasswords([{ ...item("bank.example", "second"), username: "child" }]);
    const records = home.log.data.records.length;
    expect(await cli.json("get bank.example")).toMatchObject(failed(4, "ambiguous"));
    for (const site of ["bank", "http://mail.example", "www.mail.example"]) {
      expect(await cli.json(["get", site])).toMatchObject(failed(3, "not-found"));
    }
    expect(home.log.data.records).toHaveLength(records);
    expect((await cli.run("get bank.example -u child")).stdout).toBe("second\n");
  });

  it("keep what a change does not name, and can be removed and restored", async () => {
    await cli.run("change bank.example --ask", { answers: ["new one", "new one"] });
    const changed = await cli.json("get bank.example");
    expect(changed).toMatchObject({ password: "new one", username: "adult", url: "https://bank.example/login" });
    await cli.run("remove bank.example");
    expect((await cli.json("list bank")).entries).toEqual([]);
    expect((await cli.json("list --removed")).entries).toHaveLength(2);
    await cli.run(["restore", "--id", home.bank.id]);
    expect(await password("bank.example")).toBe("secret of bank.example\n");
  });

  it("are listed, but not opened, while the log is down", async () => {
    home.log.fetch = () => Promise.reject(new Error("refused"));
    expect(await cli.json("list")).toMatchObject({ status: 0, current: false, entries: { length: 3 } });
    expect(await cli.json("get bank.example")).toMatchObject(failed(11, "unreachable"));
  });

  it("cannot steer a terminal with their text", async () => {
    const text = "\u001b]0;x\u0007\u009b2J\r\u202e";
    await home.phone.vault.addPasswords([{ name: text, url: "", username: text, password: text, notes: "" }]);
    for (const args of ["list", "list --json", "audit", ["get", text], ["get", `${text}?`]]) {
      const { stdout, stderr } = await cli.run(args, { isTTY: true });
      expect(stdout + stderr).toContain("\\u001b");
      expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    }
    expect(await password(text)).toBe(`${text}\n`);
  });
});

describe("import and export", () => {
  it("report skipped rows and reuse, and store nothing in a dry run", async () => {
    const stdin = csv("a,a.org,ann,hunter2,", "b,b.org,ann,,", "c,c.org,ann,hunter2,", ",bank.example,adult,x,");
    expect(await cli.json("import - --dry-run", { stdin })).toMatchObject({ imported: 0, entries: { length: 2 } });
    const { stdout } = await cli.run("import -", { stdin });
    expect(stdout).toMatch(/line 3 \(b\).*line 5 .*already has.*lines 2, 4: .*reused.*Imported 2 passwords/s);
    expect(stdout).not.toContain("hunter2");
    expect(await password("c.org")).toBe("hunter2\n");
  });

  it("finish on a second run what a failure cut short", async () => {
    const stdin = csv(...["a", "b"].map((name) => `${name},,ann,of ${name},${"x".repeat(30_000)}`));
    let draws = 0;
    home.log.tamper["POST /passwords/ids"] = (answer) => (++draws === 2 ? home.log.refuse("unavailable") : answer);
    expect(await cli.json("import -", { stdin })).toMatchObject({ ...failed(11, "unreachable"), imported: 1 });
    expect(await cli.json("import -", { stdin })).toMatchObject({ status: 0, imported: 1, skipped: [{ line: 2 }] });
  });

  it("write a private file, and refuse to replace one before any login", async () => {
    const file = join(scratchFolder(), "out.csv");
    writeFileSync(file, "precious");
    expect(await cli.json(["export", file])).toMatchObject(failed(5, "exists"));
    expect((await cli.run("export", { isTTY: true })).status).toBe(2);
    expect(cli.logins).toBe(0);
    expect((await cli.run(["export", file, "--force"])).stdout).toMatch(/Exported 2 passwords.*1 passkey/s);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(readFileSync(file, "utf8")).toContain('"secret of mail.example"');
    expect((await cli.run("export")).stdout).toBe(readFileSync(file, "utf8"));
    expect((await cli.json("export")).passwords).toHaveLength(2);
  });
});

describe("audit and devices", () => {
  it("flag another device's login, with a command that revokes it", async () => {
    await home.phone.vault.getPassword(home.bank.id);
    const { stdout } = await cli.run("audit --limit 1");
    expect(stdout).toMatch(/^\* .*https:\/\/bank.example \(adult\) +Phone +192.0.2.1$/m);
    expect((await cli.run(/vault (devices revoke .*)/.exec(stdout)[1])).status).toBe(0);
    expect((await cli.json("devices")).devices).toMatchObject([{ state: "active" }, { state: "revoked" }]);

    const phone = TestCli.of(home.phone);
    expect(await phone.json("get bank.example")).toMatchObject(failed(20, "revoked"));
    await phone.run("rejoin", { env: { CLOAKROOM_VAULT_RECOVERY_KEY: home.user.recoveryKey } });
    expect((await phone.run("get bank.example")).stdout).toBe("secret of bank.example\n");
  });

  it("keep working after the recovery key is replaced", async () => {
    const { recoveryKey } = await cli.json("recovery-key");
    expect((await home.phone.vault.getPassword(home.bank.id)).password).toBe("secret of bank.example");
    const rejoin = (key) => cli.json("rejoin", { env: { CLOAKROOM_VAULT_RECOVERY_KEY: key } });
    expect(await rejoin(home.user.recoveryKey)).toMatchObject(failed(9, "wrong-recovery-key"));
    expect((await rejoin(recoveryKey)).status).toBe(0);
  });

  it("take an id that starts with a dash", async () => {
    expect(await cli.json("devices revoke -uAAAA")).toMatchObject(failed(3, "not-found"));
  });

  it("warn of a copy of this device in every command", async () => {
    await home.laptop.copy().vault.getPassword(home.bank.id);
    expect((await cli.run("list")).stderr).toMatch(/copy of this device.*devices revoke/s);
    expect((await cli.run("audit")).stdout).toMatch(/^!! .*COPY of Laptop/m);
  });

  it("show what was verified, and fail, when the log goes back", async () => {
    const backup = home.log.backup();
    await password("bank.example");
    await cli.run("audit");
    home.log.restore(backup);
    const audit = await cli.json("audit");
    expect(audit).toMatchObject({ ...failed(21, "suspended"), complete: false });
    expect(audit.events.at(-1).site).toBe("https://bank.example");
    expect(await cli.json("accept-restore")).toMatchObject(failed(7, "no-terminal"));
    expect((await cli.run("accept-restore", { answers: ["accept"] })).status).toBe(0);
    expect(await password("bank.example")).toBe("secret of bank.example\n");
  });
});

it.each(["nonsense", "audit --since 2026-02-30", "audit --limit 0", "limits 20", "get", "change bank.example"])(
  "%s is a usage error, also in JSON",
  async (args) => expect(await cli.json(args)).toMatchObject(failed(2, "bad-input")),
);
