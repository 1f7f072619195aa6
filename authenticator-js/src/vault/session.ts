import { type Bytes, fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import { Reader } from "../encoding/reader";
import { G1 } from "../groups/points";
import { type AccountView, readAccount } from "../log/account";
import { type Head, isSigned, readHead } from "../log/head";
import { type Signer, signRequest } from "../log/signed-request";
import { fieldsOf, isRefusal, type LogRequest, Refusal, send } from "../log/transport";
import { type FailureCode, VaultFailure } from "./failure";
import { deviceId, signingSecret } from "./identity";
import type { Membership, VaultState } from "./membership";
import type { VaultPorts } from "./ports";
import type { Sharing } from "./seats/sharing";
import { type Mark, notePromise } from "./trail";

/** A device's state at one log, held under the storage's lock, and its signed line to that log. */
export class Session {
  /** The account, as the log last showed it in this session. */
  view: AccountView | undefined;
  /** Why the last piece of work failed here. */
  failure: VaultFailure | undefined;
  /** Ends the requests that other logs have made needless. */
  cancelled: AbortSignal | undefined;
  /** How many requests the log has answered. */
  answers = 0;

  constructor(
    readonly ports: VaultPorts,
    readonly vault: VaultState,
    readonly state: Membership,
    readonly save: () => Promise<void>,
    /** Names this holding of the lock, in which there is at most one login. */
    readonly run: string,
  ) {}

  get deviceId(): string {
    return deviceId(this.state.device);
  }

  get sharing(): Sharing {
    if (!this.state.sharing) throw new Malformed("The journal does not start with the vault's keys");
    return this.state.sharing;
  }

  /** In seconds. */
  get now(): number {
    return Math.floor(this.ports.now() / 1000);
  }

  /** The account and the device, which every proof is bound to. */
  get ids(): Bytes[] {
    return [this.state.account, this.deviceId].map(fromBase64Url);
  }

  /** For a request that leaves no record. */
  ask(request: LogRequest): Promise<Bytes> {
    const { authorization } = signRequest(request, this.signer, this.now, this.ports.random);
    return this.send(request, authorization);
  }

  /** For one that does. The state is saved first, with its mark and with whatever the request uses up. */
  async act(request: LogRequest, record?: Bytes): Promise<Bytes> {
    const { id, authorization } = signRequest(request, this.signer, this.now, this.ports.random);
    const mark: Mark = {
      at: this.now,
      answered: false,
      ...(record && { detail: toBase64Url(record), login: this.run }),
    };
    this.state.trail.marks[id] = mark;
    await this.save();
    const answer = await this.send(request, authorization);
    mark.answered = true;
    return answer;
  }

  /** A step that answers with the account. */
  async step(request: LogRequest): Promise<AccountView> {
    return this.viewIn(await this.act(request), true);
  }

  /** A login. The log's share is used only with a signed head that has grown. */
  async logIn(request: LogRequest, record: Bytes): Promise<Bytes> {
    return Reader.message(await this.act(request, record), (reader) => {
      this.noteHead(reader, true);
      return reader.rest();
    });
  }

  viewIn(answer: Bytes, grown: boolean): AccountView {
    const view = readAccount(fieldsOf(answer));
    Reader.whole(view.head, (reader) => this.noteHead(reader, grown));
    this.view = view;
    return view;
  }

  noteHead(reader: Reader, grown: boolean): void {
    const { logKey, account } = this.signer;
    notePromise(this.state.trail, readHead(reader, logKey, account), grown);
  }

  isSignedByLog(head: Head): boolean {
    return isSigned(head, this.signer.logKey, this.signer.account);
  }

  private async send(request: LogRequest, authorization: string): Promise<Bytes> {
    const answer = await send(this.ports.fetch, this.state.log.url, request, authorization, this.cancelled);
    this.answers++;
    return answer;
  }

  private get signer(): Signer {
    const { log, account, device } = this.state;
    return {
      logKey: G1.decodeUnchecked(fromBase64Url(log.logKey)),
      account: fromBase64Url(account),
      device: fromBase64Url(this.deviceId),
      secret: signingSecret(fromBase64Url(device.secret)),
      key: G1.decodeUnchecked(fromBase64Url(device.signingKey)),
    };
  }
}

const FAILURES = new Map<string, readonly [FailureCode, string]>([
  ["unavailable", ["unreachable", "The log cannot be reached."]],
  ["revoked", ["revoked", "This device has been revoked. It can join again with the recovery key."]],
  ["suspended", ["suspended", "The log was restored from a backup, and this device must be confirmed."]],
  [
    "bad-signature",
    ["refused", "The log does not know this device. The account was deleted or moved, or the log was restored."],
  ],
  ["login-needed", ["login-failed", "The log did not accept the login."]],
  ["hardware-key-needed", ["login-failed", "The log did not accept the hardware key."]],
  ["terms", ["auditors", "Passwords stay closed until you allow the auditors' access again, or end it."]],
  ["rate", ["rate", "That is more than the account's limits allow."]],
]);

/** Turns what goes wrong between here and the log into failures that a user can read. */
export async function explained<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof Malformed) {
      throw new VaultFailure("log-cheated", `The log's answer is wrong, and was discarded. ${cause.message}.`, {
        cause,
      });
    }
    if (!(cause instanceof Refusal)) throw cause;
    const [code, message] = FAILURES.get(cause.code) ?? ["refused", "The log refused."];
    const said = ["revoked", "suspended", "bad-signature"].includes(cause.code) ? "" : ` ${cause.message}`;
    throw new VaultFailure(code, message + said, { cause });
  }
}

/** Whether a failure stands for one of these refusals. */
export function wasRefused(failure: unknown, ...codes: string[]): boolean {
  return failure instanceof VaultFailure && isRefusal(failure.cause, ...codes);
}
