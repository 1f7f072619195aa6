import { loadCurve } from "../groups/mcl";
import { systemRandom } from "../groups/random";
import type { VaultPorts } from "../vault/ports";
import type { Status } from "../vault/reports";
import { Vault } from "../vault/vault";
import { BlobFolder } from "./blobs";
import { Failure } from "./failure";
import { folderOf, VaultFolder } from "./folder";
import type { Host } from "./host";
import { LoopbackBrowser } from "./loopback";
import type { Output, Result } from "./output";
import { remediesFor } from "./remedies";
import { passphrase, recoveryPrompts } from "./secrets";

/** What every command works with. */
export class Context {
  readonly folder: VaultFolder;
  readonly blobs: BlobFolder;
  private readonly browser: LoopbackBrowser;
  exitCode = 0;

  constructor(
    readonly host: Host,
    readonly output: Output,
  ) {
    this.folder = new VaultFolder(folderOf(host.env));
    this.blobs = new BlobFolder(this.folder.path);
    this.browser = new LoopbackBrowser(host, (...lines) => output.note(...lines));
  }

  /** Makes a command's action of a function. One that has written its own output gives nothing. */
  action<A extends unknown[]>(command: (context: Context, ...args: A) => Promise<Result | undefined>) {
    return async (...args: A): Promise<void> => {
      const result = await command(this, ...args).finally(() => this.browser.close());
      if (result) this.exitCode = this.output.succeed(result);
    };
  }

  async ports(): Promise<VaultPorts> {
    await loadCurve();
    const recovery = recoveryPrompts(this.host, this.output);
    const { folder: storage, blobs, browser } = this;
    return { storage, blobs, browser, recovery, fetch, random: systemRandom, now: Date.now };
  }

  async isEnrolled(): Promise<boolean> {
    return (await this.folder.read()) !== undefined;
  }

  async unlock(): Promise<Vault> {
    if (!(await this.isEnrolled())) throw new Failure("not-enrolled", `There is no vault in ${this.folder.path}.`);
    const typed = await passphrase(this.host);
    return Vault.unlock(await this.ports(), typed);
  }

  /** Unlocks, and catches up with the other devices. */
  async open(): Promise<{ vault: Vault; status: Status }> {
    const vault = await this.unlock();
    return { vault, status: await this.sync(vault) };
  }

  /** An objection period runs whether or not the user asks, so every command passes the alerts on. */
  async sync(vault: Vault): Promise<Status> {
    const status = await vault.sync();
    for (const alert of status.alerts) this.output.note(`Warning: ${alert.message}`, ...remediesFor(alert));
    return status;
  }
}
