import { toStored } from "../../credential/credential";
import { deviceIdOf, type Holder } from "../../credential/holder";
import { checkIssuance, requestIssuance } from "../../credential/issuance";
import { checkIssuerKey } from "../../credential/issuer-key";
import { isSameSecret } from "../../credential/keyring";
import type { Metadata } from "../../credential/metadata";
import { type Bytes, equalBytes } from "../../encoding/bytes";
import { Scalar } from "../../groups/scalar";
import { Failure } from "../failure";
import { type HolderRecord, type IssuingRoute, isRefusal } from "../provider/issuer-api";
import {
  type Account,
  accountId,
  type Names,
  newAccount,
  type PinnedAccount,
  secretsOf,
  withDeviceNames,
  withKeyring,
} from "../storage/account";
import type { Errand } from "../storage/tab-state";
import type { Environment } from "./environment";

/** One login to Keycloak, and what the wallet can do with it. */
export class Session {
  /** What to go on with after another login, if this one turns out not to suffice. */
  errand: Errand | undefined;
  /** Until a screen has waited, the login cannot have aged, and another like it would be refused in the same way. */
  waitedForUser = false;

  private constructor(
    readonly env: Environment,
    private readonly accessToken: string,
    private metadata: Metadata,
    private holderRecord: HolderRecord,
  ) {}

  static async begin(env: Environment, accessToken: string): Promise<Session> {
    const [metadata, record] = await Promise.all([env.api.metadata(env.now()), env.api.holder(accessToken)]);
    return new Session(env, accessToken, metadata, record);
  }

  get record(): HolderRecord {
    return this.holderRecord;
  }

  get holder(): Holder {
    return { realm: this.metadata.realm, id: this.record.holderId };
  }

  get accountId(): string {
    return accountId(this.holder);
  }

  get names(): Names {
    return { name: this.record.accountName, providerName: this.metadata.name };
  }

  async refresh(): Promise<void> {
    this.holderRecord = await this.env.api.holder(this.accessToken);
  }

  /** Every screen of a session goes through here. */
  ask<T>(screen: Promise<T>): Promise<T> {
    this.waitedForUser = true;
    return screen;
  }

  requireFreshLogin(): void {
    if (!this.record.fresh) throw new Failure("loginNotFresh");
  }

  deviceId({ deviceSecret }: Account): string {
    return deviceIdOf(this.holder, Scalar.decode(deviceSecret));
  }

  lists(account: Account): boolean {
    const id = this.deviceId(account);
    return this.record.devices.some((device) => device.id === id);
  }

  post = (route: string, fields: object): Promise<Response> => this.env.api.postJson(this.accessToken, route, fields);

  account(): Promise<Account | undefined> {
    return this.env.store.account(this.accountId);
  }

  /** Creates the account if this browser lacks it. */
  async update<T extends Account>(change: (account: Account) => T): Promise<T> {
    const { store, random } = this.env;
    const blank = newAccount(this.accountId, this.names, random);
    return (await store.updateAccount(this.accountId, (existing = blank) =>
      change({ ...existing, ...this.names }),
    )) as T;
  }

  /** Gets a credential, and stores it in one write with the secrets that it certifies. */
  async obtainCredential(
    account: PinnedAccount,
    backup: Bytes = new Uint8Array(),
    route?: IssuingRoute,
  ): Promise<void> {
    const credential = toStored(await this.issue(account, backup, route));
    // Replacing the secret removes every other device.
    const deviceRank = route === "secret" ? 0 : this.rankOf(account);
    await this.update((existing) =>
      // Another tab may have replaced the secret meanwhile.
      existing.formerSecrets.some((former) => isSameSecret(former, account.secret))
        ? existing
        : withDeviceNames(
            { ...withKeyring(existing, account), deviceSecret: account.deviceSecret, credential, deviceRank },
            this.record.devices,
          ),
    );
    await this.env.store.updateSettings(() => ({ currentAccount: account.id }));
    this.env.ui.askToKeepStorage();
  }

  /** A device that is not listed yet is about to be the last. */
  private rankOf(account: Account): number {
    const ids = [...this.record.devices].sort((a, b) => a.added - b.added).map(({ id }) => id);
    const rank = ids.indexOf(this.deviceId(account));
    return rank < 0 ? ids.length : rank;
  }

  private async issue(account: PinnedAccount, backup: Bytes, route?: IssuingRoute) {
    try {
      return await this.issueUnderSigningKey(account, backup, route);
    } catch (error) {
      if (!isRefusal(error, "unknown_key")) throw error;
      const metadata = await this.env.api.metadata(this.env.now());
      // The backup and the account's id are bound to the realm.
      if (!equalBytes(metadata.realm, this.metadata.realm)) throw error;
      this.metadata = metadata;
      return this.issueUnderSigningKey(account, backup, route);
    }
  }

  private async issueUnderSigningKey(account: PinnedAccount, backup: Bytes, route?: IssuingRoute) {
    const { env, holder } = this;
    const key = checkIssuerKey(this.metadata.signingKey);
    const pending = requestIssuance({ key, holder, secrets: secretsOf(account), backup }, env.random);
    return checkIssuance(pending, await env.api.issue(this.accessToken, pending.request, route), env.now());
  }
}
