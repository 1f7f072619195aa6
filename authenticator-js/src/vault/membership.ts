import { fromBase64Url, toBase64Url } from "../encoding/bytes";
import { G1 } from "../groups/points";
import { IdList, pointOf } from "../passwords/ids";
import type { NamedDevice, StoredEntry } from "./change";
import { type Contents, emptyContents } from "./contents";
import { deviceId } from "./identity";
import { emptyJournal, type Journal } from "./journal";
import type { Keyring, Recovery } from "./keyring";
import type { PinnedLog } from "./pinned-log";
import type { Problem } from "./reports";
import type { Unsaved } from "./restore";
import type { Sharing } from "./seats/sharing";
import { emptyTrail, type Trail } from "./trail";

export interface OwnDevice extends NamedDevice {
  readonly secret: string;
}

/** This device's shares of a batch all come from `seed`. Those below `next` have left the device. */
export interface OwnBatch {
  readonly id: string;
  readonly seed: string;
  readonly size: number;
  next: number;
  usableAt: number;
  /** For a joint batch that this device dealt: the keys of its logs. */
  readonly dealtTo?: string;
}

/** The work for one code, which lies in a blob of its own. Forgetting `key` spends it. */
export interface Preparation {
  readonly id: string;
  readonly key: string;
  readonly suite: number;
  readonly serial: number;
  readonly madeAt: number;
}

export type Safeguard = "rate limits" | "hardware keys";

/** What a device keeps of its account at one log. */
export interface Membership {
  log: PinnedLog;
  readonly account: string;
  device: OwnDevice;
  keyring: Keyring;
  /** The last recovery key here that this device has held, or has seen at `t` seats. */
  recovery: Recovery;
  /** Set once the account is known to be part of this vault. */
  sharing?: Sharing;
  journal: Journal;
  batches: OwnBatch[];
  preparations: Preparation[];
  /** Devices that the log once showed as revoked, in case it forgets. */
  revoked: string[];
  /** Devices that the log last showed as not revoked. */
  served: string[];
  /** What the account last had, of the settings that a move leaves behind. */
  safeguards: Safeguard[];
  trail: Trail;
  /** Set until the log is seen to have the account that an enrolment or a move is making. */
  unfinished?: "enrolment" | "move";
  /** What the enrolment has yet to send, sealed under the recovery key. */
  founding?: string;
  /** A former log that is no longer asked. */
  gone?: boolean;
  /** What the log was caught at. Nothing more is done there until the user accepts a restore. */
  rolledBack?: string;
  unsaved?: Unsaved;
  /** Whether it failed the last sync. */
  isFailing?: boolean;
  /** Its last failure in a login. Other logs are asked first for a while. */
  lapse?: Problem & { readonly at: number };
  /** When its answer last gave no code. That can depend on the site, so nothing that is sent may depend on this. */
  spoiledCodeAt?: number;
  /** The serial of its latest preparation. */
  prepared: number;
  /** Bytes of entries that this device has copied there unasked. */
  copied: number;
  /** Codes whose shares it lost in a restore. */
  lostCodes: string[];
  /** When this device learnt that another had replaced the recovery key. */
  recoveryReplacedAt?: number;
  /** Passwords for which the log had another label than this device sent. */
  mislabelled?: string[];
}

/** A move that this device has begun. Logs other than the new one are named by their keys. */
export interface PendingMove {
  readonly seat: number;
  readonly from: string;
  readonly to: PinnedLog;
  readonly account: string;
  sources: string[];
  /** Null until all sources have been told. */
  readyAt: number | null;
  /** Sets of sources that stalled, or whose parcels did not come or fit. */
  readonly spoiled: string[];
}

/** All that a device stores, and so all that its thief has. No password, code or signing key follows from it. */
export interface VaultState {
  /** The key under which it joins logs. One that missed its last change of key still knows it by an older one. */
  device: OwnDevice;
  members: Membership[];
  readonly contents: Contents;
  /** By id: what some journal has in place of the entry that this device saw first. */
  readonly rivals: Record<string, StoredEntry[]>;
  /** Devices and recovery keys that are revoked for good: by this device, or at `t` seats. */
  confirmed: string[];
  /** Those, and what a credible device has revoked at fewer. */
  barred: string[];
  move?: PendingMove;
  /** Keys of logs that the user will not follow a move to. */
  readonly dismissed: string[];
  /** `H(id)` by id, which takes longer to compute than to read. */
  readonly points: Record<string, string>;
}

export function emptyVault(device: OwnDevice): VaultState {
  return {
    device,
    members: [],
    contents: emptyContents(),
    rivals: {},
    confirmed: [],
    barred: [],
    dismissed: [],
    points: {},
  };
}

export function newMembership(log: PinnedLog, account: string, device: OwnDevice, keyring: Keyring): Membership {
  const trail = { ...emptyTrail(), ownIds: [deviceId(device)] };
  const nothingYet = {
    batches: [],
    preparations: [],
    revoked: [],
    served: [],
    safeguards: [],
    lostCodes: [],
    prepared: 0,
    copied: 0,
  };
  return { log, account, device, keyring, recovery: keyring.recovery, journal: emptyJournal(), trail, ...nothingYet };
}

export function nameOf({ contents, members }: VaultState, device: string): string | null {
  const named = [contents, ...members.map(({ journal }) => journal)].find(({ devices }) =>
    Object.hasOwn(devices, device),
  );
  return named?.devices[device]?.name ?? null;
}

/** `H(id)`, from the state if it is there. */
export function pointFor({ points }: VaultState, id: string): G1 {
  points[id] ??= toBase64Url(pointOf(fromBase64Url(id)).toStored());
  return G1.fromStored(fromBase64Url(points[id]));
}

/** Always the device's own list: if a log could leave an id out, a login that failed would name the site. */
export function listOf(vault: VaultState, entries: readonly StoredEntry[]): IdList {
  return new IdList(
    entries.map(({ id }) => fromBase64Url(id)),
    entries.map(({ id }) => pointFor(vault, id)),
  );
}
