import type { Head } from "../../log/head";
import type { Entry } from "../history/entries";
import type { Verdict } from "../history/verdict";
import type { ReadyAccount } from "../storage/account";
import type { Live } from "./live";

/** Opening takes some milliseconds a record, so it goes on while the user reads. */
export interface Opening {
  readonly left: number;
  /** The sites that this browser is known to have used. */
  readonly usedHere: ReadonlySet<string>;
}

export interface HistoryView {
  readonly account: ReadyAccount;
  /** The latest first. */
  readonly entries: readonly Entry[];
  /** How many records the log has no content for. */
  readonly removed: number;
  /** How many earlier records were too many to read. */
  readonly skipped: number;
  /** Entries with a lower index have been marked as checked. */
  readonly reviewed: number;
  readonly head: Head;
  readonly verdict: Verdict;
  readonly opening: Live<Opening>;
}

export type HistoryAnswer = "home" | "reviewed" | "accept" | "devices" | "replaceSecret";

export interface HistoryUi {
  /** Stays until the next screen. */
  readingHistory(progress: { readonly read: number; readonly size: number }): void;
  history(view: HistoryView): Promise<HistoryAnswer>;
}
