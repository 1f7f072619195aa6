import type { Keyring } from "../../credential/keyring";
import type { TypingMistake } from "../../credential/recovery-key";
import type { PairingCode } from "../../devices/pairing-code";
import type { Device } from "../provider/issuer-api";
import type { PinnedAccount } from "../storage/account";
import type { Choice, KeyEntry } from "./ui";

export type DeviceTask = "addDevice" | "devices" | "replaceSecret";
export type DeviceNotice = { readonly acceptedCode: string } | "secretReplaced" | "deviceRemoved" | "secretChanged";
export type RestoreReason = "newBrowser" | "lostRace" | "secretChanged";
/** `reclaim` is for a browser whose secret another one has replaced, and `afresh` for a browser with none. */
export type Replacement = "replace" | "reclaim" | "afresh";

export interface NewKeyView extends PinnedAccount, KeyEntry {
  readonly replacing: boolean;
}

export interface RestoreView extends KeyEntry {
  readonly reason: RestoreReason;
  /** Whether the user comes from a pairing that did not finish. */
  readonly pairingEnded: boolean;
  /** If so, the key must not end up in the same profile's password manager. */
  readonly hasLock: boolean;
  tryKey(typed: string): Promise<Keyring | TypingMistake>;
}

export type RestoreAnswer = Keyring | "pair" | "replace";

/** A screen that only tells the user something. */
export interface StepView {
  readonly step:
    | "await-old-device"
    | "show-code"
    | "confirm-pairing"
    | "await-new-device"
    | "device-removed"
    | "secret-reverted"
    | "replacement-limited";
  readonly account: string;
  readonly code?: PairingCode;
  readonly time?: number;
}

export interface DevicesView {
  readonly account: string;
  readonly devices: readonly Device[];
  readonly thisDevice: string | undefined;
  readonly notice: "renamed" | "badName" | "removed" | "gone" | "interrupted" | "full" | undefined;
  readonly offersReplacement: boolean;
  /** If so, each device shows the id by which the history names it. */
  readonly audited: boolean;
}

export type DeviceChange = { action: "rename"; id: string; name: string } | { action: "remove"; id: string };
export type DevicesAnswer = DeviceChange | { action: "done" } | { action: "replaceSecret" };

/** The screens that bring a secret to a device, or take it away. */
export interface DeviceUi {
  saveRecoveryKey(view: NewKeyView): Promise<void>;
  /** Stays until `tryKey` gives a keyring or the user chooses another way. Rejects if they give up. */
  restore(view: RestoreView): Promise<RestoreAnswer>;
  deviceStep(view: StepView): Promise<Choice>;
  /** Stays until the user types something that is a code, right or wrong. */
  enterCode(view: { readonly device: string }): Promise<PairingCode | "cancel">;
  devices(view: DevicesView): Promise<DevicesAnswer>;
  replaceSecret(view: { readonly kind: Replacement }): Promise<Choice>;
}
