// What the vault tells its user about the account. All of it is plain JSON.

export interface Device {
  readonly id: string;
  /** Null if no device of the vault vouches for it. */
  readonly name: string | null;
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
    | "recovery-key";
  readonly message: string;
  readonly batch?: string;
  readonly device?: string;
}

export interface Status {
  readonly logUrl: string;
  readonly devices: readonly Device[];
  readonly batches: readonly Batch[];
  /** How many passkey logins this device can make now. */
  readonly passkeyLoginsLeft: number;
  readonly hardwareKeys: readonly { readonly id: string; readonly addedAt: number }[];
  readonly limits: readonly RateLimit[];
  readonly deletesAt: number | null;
  /** Those whom the user has let in. */
  readonly auditors: Auditors | null;
  readonly alerts: readonly Alert[];
}

export type EventKind =
  | "enrolled"
  | "password"
  | "passkey"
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
  | "unknown";

export interface HistoryEvent {
  readonly index: number;
  readonly time: number;
  readonly kind: EventKind;
  /** One sentence, such as "Used the password for https://example.org". It can hold users' text. */
  readonly summary: string;
  /** For a login: the origin, name or RP id. Null if the vault has no such entry. */
  readonly site: string | null;
  /** Known only for passwords: a passkey's record names the site alone. */
  readonly username: string | null;
  /** Null where no device signed. */
  readonly device: { readonly id: string; readonly name: string | null; readonly revoked: boolean } | null;
  /** The network address, on the log's word. */
  readonly address: string;
  /** "copy" bears this device's signature, but was not done here: someone has copied the device. */
  readonly doneBy: "this-device" | "other-device" | "copy" | "no-device";
}

export interface History {
  /** Oldest first. */
  readonly events: readonly HistoryEvent[];
  /** Records whose content had passed the log's retention before this device saw them. */
  readonly expired: number;
  /** The signed head that all of this was checked against. */
  readonly head: { readonly size: number; readonly root: string; readonly time: number };
  /** Why newer records could not be fetched or trusted. The events are then those verified earlier. */
  readonly problem: { readonly code: string; readonly message: string } | null;
}
