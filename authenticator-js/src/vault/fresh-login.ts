import { type Bytes, fromBase64Url, fromUtf8, toBase64Url } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { readCount, readId } from "../log/account";
import { fieldsOf, json, send } from "../log/transport";
import { VaultFailure } from "./failure";
import { freshIdToken } from "./oidc";
import type { PinnedLog } from "./pinned-log";
import type { VaultPorts } from "./ports";

/** `login` of docs/protocol/log.md. It serves for one step, within five minutes. */
export interface Login {
  readonly idToken: string;
  readonly assertion?: object;
}

/** A login at Keycloak, and what the log holds for that user. */
export class LoggedIn {
  private constructor(
    private readonly ports: VaultPorts,
    private readonly log: PinnedLog,
    private readonly idToken: string,
    private readonly hardwareKeys: readonly string[],
    readonly account: string,
    /** Null if the user has not enrolled. */
    readonly recovery: { readonly epoch: number; readonly envelope: Bytes } | null,
  ) {}

  static async at(ports: VaultPorts, log: PinnedLog, device: string, expectedAccount?: string): Promise<LoggedIn> {
    const idToken = await freshIdToken(ports, log, device);
    const found = fieldsOf(await send(ports.fetch, log.url, json("/lookup", { idToken })));
    const account = readId(found, "account");
    if (account !== (expectedAccount ?? account)) {
      throw new VaultFailure("login-failed", "That login is another user's. Log in as the owner of this vault.");
    }
    const held = found.has("recovery") ? found.object("recovery") : null;
    const recovery = held && { epoch: readCount(held, "epoch"), envelope: held.bytes("envelope") };
    return new LoggedIn(ports, log, idToken, found.texts("hardwareKeys", 0, 64), account, recovery);
  }

  /** Asks for the hardware key, if the account has one. */
  async login(): Promise<Login> {
    const { idToken } = this;
    return this.hardwareKeys.length === 0
      ? { idToken }
      : { idToken, assertion: await this.ceremony("get", "hardware-key") };
  }

  newHardwareKey(): Promise<object> {
    return this.ceremony("create", "new-hardware-key");
  }

  private async ceremony(mode: "get" | "create", label: string): Promise<object> {
    const { browser, random } = this.ports;
    const state = toBase64Url(random(16));
    const fragment = new URLSearchParams({
      mode,
      challenge: toBase64Url(digest(`cloakroom/v1/log/${label}`, this.idToken)),
      account: this.account,
      keys: this.hardwareKeys.join(","),
      state,
      return: await browser.redirectUri(),
    });
    const back = new URL(await browser.visit(`${this.log.url}/hardware-key#${fragment}`, this.log.url)).searchParams;
    const result = back.get("result");
    if (back.get("state") !== state || result === null) {
      throw new VaultFailure("login-failed", `The hardware key was not used: ${back.get("error") ?? "no answer"}.`);
    }
    try {
      return JSON.parse(fromUtf8(fromBase64Url(result)));
    } catch (cause) {
      throw new VaultFailure("log-cheated", "The log's page for hardware keys gave an answer that cannot be read.", {
        cause,
      });
    }
  }
}
