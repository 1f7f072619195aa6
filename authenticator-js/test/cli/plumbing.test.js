import { spawnSync } from "node:child_process";
import { readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { withFolderLock } from "../../src/cli/folder-lock";
import { LoopbackBrowser } from "../../src/cli/loopback";
import { scratchFolder } from "../support/cli";

describe("the folder's lock", () => {
  it("lets one caller in at a time", async () => {
    const folder = scratchFolder();
    const steps = [];
    const work = async () => {
      steps.push("in");
      await setTimeout(10);
      steps.push("out");
    };
    await Promise.all([1, 2, 3, 4].map(() => withFolderLock(folder, 30_000, work)));
    expect(steps.join("")).toBe("inout".repeat(4));
    expect(readdirSync(folder)).toEqual([]);
  });

  it("waits for a live process, and not for a dead one", async () => {
    const folder = scratchFolder();
    const claim = await withFolderLock(folder, 0, async () => readdirSync(folder)[0]);
    const claimOf = (pid) => join(folder, claim.replace(`.${process.pid}.`, `.${pid}.`));
    writeFileSync(claimOf(process.ppid), "");
    await expect(withFolderLock(folder, 0, async () => "in")).rejects.toMatchObject({ code: "busy" });
    renameSync(claimOf(process.ppid), claimOf(spawnSync("true").pid));
    expect(await withFolderLock(folder, 0, async () => "in")).toBe("in");
  });
});

describe("the login's callback", () => {
  const LOGIN = "https://id.example/auth?state=right";

  it("takes only the answer to its own visit", async ({ onTestFinished }) => {
    const browser = new LoopbackBrowser({ env: {} }, () => {});
    onTestFinished(() => browser.close());
    const callback = await browser.redirectUri();
    const visit = browser.visit(LOGIN);
    expect((await fetch(`${callback}?state=wrong`)).status).toBe(404);
    expect((await fetch(`${callback}?state=right`)).status).toBe(200);
    expect(await visit).toBe(`${callback}?state=right`);
  });

  it("can be pasted from a browser on another machine", async ({ onTestFinished }) => {
    const pasted = ["nonsense"];
    const terminal = { ask: async () => pasted.shift() };
    const browser = new LoopbackBrowser({ env: { SSH_CONNECTION: "yes" }, terminal }, () => {});
    onTestFinished(() => browser.close());
    const answer = `${await browser.redirectUri()}?state=right`;
    pasted.push(` ${answer} `);
    expect(await browser.visit(LOGIN)).toBe(answer);
  });
});
