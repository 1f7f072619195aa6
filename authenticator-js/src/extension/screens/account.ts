import type { Entry } from "../../vault/entries";
import type { VaultPorts } from "../../vault/ports";
import type { Outcome } from "../../vault/reports";
import type { Vault } from "../../vault/vault";
import type { Checkup } from "../device/checkup";

/** What each section of the vault's tab works with. `entries` and `checkup` are undefined until they have loaded. */
export interface Account {
  readonly vault: Vault;
  readonly ports: VaultPorts;
  readonly entries: readonly Entry[] | undefined;
  readonly checkup: Checkup | undefined;
  refresh(): Promise<void>;
  /** Refreshes after `step`, even if it fails, since part of it may have happened. */
  change<T>(step: Promise<T>): Promise<T>;
  /** The same for a step at each log, which then says where it was not taken, under `heading` if there is one. */
  atLogs(step: Promise<Outcome>, heading?: "moved"): Promise<void>;
}
