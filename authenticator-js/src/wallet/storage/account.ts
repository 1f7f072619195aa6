import type { StoredCredential } from "../../credential/credential";
import type { Holder, Secrets } from "../../credential/holder";
import { isSameSecret, type Keyring, type UserSecret } from "../../credential/keyring";
import { type Bytes, toBase64Url } from "../../encoding/bytes";
import type { Random } from "../../groups/random";
import { Scalar } from "../../groups/scalar";
import type { SeatRecord } from "./seat-record";
import type { TrailMemory } from "./trail-memory";

const MOST_DEVICE_NAMES = 60;

/** Secrets that are stored before Keycloak is asked to pin them, so that a closed tab loses nothing. */
export interface Proposal {
  readonly secret: UserSecret;
  readonly deviceSecret: Bytes;
  /** Whether it is to replace a pinned secret. */
  readonly replacing: boolean;
  /** When its key was last shown. */
  readonly shownAt: number;
  /** Whether a request to pin it as a replacement has left, and the outcome is unknown. */
  readonly sent?: boolean;
}

/** What this browser knows of one user of one realm. */
export interface Account {
  readonly version: 1;
  readonly id: string;
  readonly name: string;
  readonly providerName: string;
  /** Absent until this browser has a secret that it knows Keycloak to have pinned. */
  readonly secret?: UserSecret;
  readonly deviceSecret: Bytes;
  /** Secrets that were pinned before, the latest first. They stay, because accounts at sites may depend on them. */
  readonly formerSecrets: readonly UserSecret[];
  readonly proposal?: Proposal;
  /** Absent until the first issuance for `secret`. */
  readonly credential?: StoredCredential;
  /** How many of the account's devices were added before this one, as of the last login. */
  readonly deviceRank?: number;
  /** Sessions at services, whose tokens come from `secret`. */
  readonly seats?: readonly SeatRecord[];
  /** Only in an audited realm. */
  readonly trail?: TrailMemory;
  /** For the trail's records, as of the last login. Removed devices keep theirs. */
  readonly deviceNames?: readonly DeviceName[];
}

interface DeviceName {
  readonly id: string;
  readonly name: string;
}

export interface PinnedAccount extends Account {
  readonly secret: UserSecret;
}

export interface ReadyAccount extends PinnedAccount {
  readonly credential: StoredCredential;
}

export type Names = Pick<Account, "name" | "providerName">;

export function isReady(account: Account): account is ReadyAccount {
  return account.credential !== undefined;
}

export function accountId({ realm, id }: Holder): string {
  return `${toBase64Url(realm)}.${toBase64Url(id.encode())}`;
}

export function newDeviceSecret(random: Random): Bytes {
  return Scalar.random(random).encode();
}

export function newAccount(id: string, names: Names, random: Random): Account {
  return { version: 1, id, ...names, deviceSecret: newDeviceSecret(random), formerSecrets: [] };
}

export function secretsOf(account: PinnedAccount): Secrets {
  return { user: Scalar.decode(account.secret.value), device: Scalar.decode(account.deviceSecret) };
}

/** The account once the keyring's secret is pinned. It forgets no secret that was ever pinned. */
export function withKeyring(account: Account, { secret, formerSecrets }: Keyring): PinnedAccount {
  const known = [...formerSecrets, ...(account.secret ? [account.secret] : []), ...account.formerSecrets];
  // Of two mentions the later one stays, so that the list still ends with the oldest secret.
  const isLastMention = (one: UserSecret, index: number) =>
    known.findLastIndex((other) => isSameSecret(one, other)) === index;
  return {
    ...account,
    secret,
    formerSecrets: known.filter((former, index) => !isSameSecret(former, secret) && isLastMention(former, index)),
    ...(!isSameSecret(account.secret, secret) && { credential: undefined, proposal: undefined, seats: undefined }),
  };
}

export function withDeviceNames<T extends Account>(account: T, listed: readonly DeviceName[]): T {
  if (!account.credential?.facts.audit) return account;
  const gone = (account.deviceNames ?? []).filter((known) => !listed.some(({ id }) => id === known.id));
  const deviceNames = [...listed.map(({ id, name }) => ({ id, name })), ...gone].slice(0, MOST_DEVICE_NAMES);
  return { ...account, deviceNames };
}

/** The account once the proposal is pinned. */
export function withProposalPinned(account: Account, { secret, deviceSecret }: Proposal): PinnedAccount {
  return { ...withKeyring(account, { secret, formerSecrets: [] }), deviceSecret };
}
