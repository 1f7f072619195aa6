// What the vault tells its user about the account. All of it is plain JSON.

import type { FailureCode } from "./failure";

// A log is named by its address, here and in every method that takes one.

export interface Problem {
  readonly code: FailureCode;
  readonly message: string;
}

/** How a step went that is taken at each log. One that reached no log throws instead. */
export interface Outcome {
  readonly reached: readonly string[];
  readonly missed: readonly (Problem & { readonly url: string })[];
}

export interface Revocation extends Outcome {
  /** Whether the logs that were missed are too few to serve the revoked device. If not, it still works. */
  readonly lockedOut: boolean;
}

/** From 0 to 1. */
export type Progress = (fraction: number) => void;

export interface Device {
  readonly id: string;
  /** Null if no device of the vault vouches for it. */
  readonly name: string | null;
  /** "revoked" once every log that answered, and knows it, says so. */
  readonly state: "active" | "suspended" | "revoked";
  readonly addedAt: number;
  readonly isThisDevice: boolean;
}

/** Presignatures, of which each passkey login spends one. */
export interface Batch {
  readonly id: string;
  readonly device: string;
  readonly remaining: number;
  readonly usableAt: number;
  /** "copy" was made in this device's name, but not here. */
  readonly madeBy: "this-device" | "other-device" | "copy";
}

export interface RateLimit {
  readonly logins: number;
  readonly seconds: number;
}

/** A realm's committee, of whose members `threshold` can have records opened. `id` changes with any of it. */
export interface Auditors {
  readonly id: string;
  readonly name: string;
  readonly threshold: number;
  readonly members: readonly string[];
}

/** Something that the user should look at now. `batch` can be objected to, and `device` revoked. */
export interface Alert {
  readonly kind:
    | "waiting-batch"
    | "copied-device"
    | "unknown-device"
    | "deletion"
    | "unreadable-changes"
    | "exposed-passkeys"
    | "auditors"
    | "mislabelled"
    | "recovery-key"
    /** `log` is down, refuses or cheats, as `code` says. "suspended" and "rollback" go on with `acceptRestore(log)`, "revoked" with `rejoin`. */
    | "log-problem"
    /** An enrolment, a join, a revocation or the deletion of a former log's account is left to do at `log`: `catchUp`. */
    | "unfinished"
    /** A device has asked `log` to hand its shares to another: `objectToMove`. */
    | "handover"
    /** This device's move can be finished now: `finishMove`. */
    | "move-ready"
    /** The journal says that a log was replaced by `log`. A thief can write that: `joinLog` with an address that the user types, or `forgetLog(log)`. */
    | "moved"
    /** `log` lacks the rate limits or hardware keys of the log that it has replaced. */
    | "safeguards"
    | "conflicting-entries"
    | "lost-codes";
  readonly message: string;
  readonly log?: string;
  readonly code?: FailureCode;
  readonly batch?: string;
  readonly device?: string;
}

export interface HardwareKey {
  readonly id: string;
  readonly addedAt: number;
  /** A key is registered at one log. */
  readonly log: string;
}

export interface LogStatus {
  readonly url: string;
  /** From 1. */
  readonly seat: number;
  /** Replaced by a move, and listed until its account is gone. */
  readonly former: boolean;
  /** "behind" lacks a revocation, and "not-joined" this device. `Vault.catchUp` mends both. */
  readonly state: "ok" | "failing" | "behind" | "not-joined";
  /** Null if it is "ok". */
  readonly problem: Problem | null;
  /** Null if it did not answer. */
  readonly limits: readonly RateLimit[] | null;
  readonly deletesAt: number | null;
}

/** A replacement of one log that this device has announced. */
export interface Move {
  readonly from: string;
  readonly to: string;
  readonly readyAt: number;
}

export interface Status {
  /** A log that answered, at which another device can join. */
  readonly logUrl: string;
  /** How many logs a login takes. One-time codes need it to be 1. */
  readonly threshold: number;
  /** By seat, and then the former ones. */
  readonly logs: readonly LogStatus[];
  /** Whether enough logs answered for a login. */
  readonly usable: boolean;
  readonly move: Move | null;
  readonly devices: readonly Device[];
  readonly batches: readonly Batch[];
  /** How many passkey logins this device can make now. */
  readonly passkeyLoginsLeft: number;
  /** How many one-time codes it can get without preparing first. */
  readonly codesReady: number;
  readonly hardwareKeys: readonly HardwareKey[];
  /** Those of `logUrl`. */
  readonly limits: readonly RateLimit[];
  /** The earliest at any log but a former one. */
  readonly deletesAt: number | null;
  /** Those whom the user has let in. */
  readonly auditors: Auditors | null;
  readonly alerts: readonly Alert[];
}

export type EventKind =
  | "enrolled"
  | "password"
  | "passkey"
  | "code"
  | "export"
  | "change"
  | "joined"
  | "revocation"
  | "batch"
  | "objection"
  | "policy"
  | "hardware-key-added"
  | "hardware-key-removed"
  | "deletion"
  | "restore"
  | "confirmed"
  | "opted-in"
  | "opted-out"
  | "auditor-asked"
  | "auditor-opened"
  | "handover"
  | "parcel"
  | "unknown";

export interface HistoryEvent {
  readonly index: number;
  readonly time: number;
  readonly kind: EventKind;
  /** One sentence, such as "Used the password for https://example.org". It can hold users' text. */
  readonly summary: string;
  /** For a login: the origin, name or RP id. Null if the vault has no such entry. */
  readonly site: string | null;
  /** Known only for passwords and codes: a passkey's record names the site alone. */
  readonly username: string | null;
  /** Null where no device signed. */
  readonly device: { readonly id: string; readonly name: string | null; readonly revoked: boolean } | null;
  /** The network address, on the log's word. */
  readonly address: string;
  /** "copy" bears this device's signature, but was not done here: someone has copied the device. */
  readonly doneBy: "this-device" | "other-device" | "copy" | "no-device";
  /** One for each log that recorded it. `time` and `address` above are the first's. */
  readonly records: readonly { readonly log: string; readonly time: number; readonly address: string }[];
}

export interface LogHistory {
  readonly url: string;
  /** The signed head that its records were checked against. Of size 0 if there is none yet. */
  readonly head: { readonly size: number; readonly root: string; readonly time: number };
  /** Why its newer records could not be fetched or trusted. Null if it answered. */
  readonly problem: Problem | null;
}

export interface History {
  /** Oldest first. */
  readonly events: readonly HistoryEvent[];
  /** Records whose content had passed a log's retention before this device saw them. */
  readonly expired: number;
  /** Never empty. */
  readonly logs: readonly LogHistory[];
  /**
   * Set if the logs that did not answer are enough for a login. What was verified earlier is still there. Even if it is null, any of `logs`
   * with a problem can hold the only record of a login at which the others cheated.
   */
  readonly problem: Problem | null;
}
