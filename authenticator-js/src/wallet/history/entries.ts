import type { Unopened } from "../../audit/archive";
import type { OpeningContent, SignOnContent, TrailRecord } from "../../audit/trail-record";
import { type Bytes, equalBytes } from "../../encoding/bytes";
import { markOf, type TrailMemory } from "../storage/trail-memory";

/**
 * Who made a sign-on. `copy` used this device's name and was not this browser; `forgotten` used it too long ago to tell;
 * `disguised` hid which device it was.
 */
export type Maker = "here" | "forgotten" | "copy" | "otherDevice" | "disguised";

interface Placed {
  readonly index: number;
  readonly time: number;
}

export interface SignOnEntry extends Placed, SignOnContent {
  readonly maker: Maker;
  /** Undefined until the wallet has tried to open it. */
  opened?: { origin: string } | Unopened;
}

export type Entry = SignOnEntry | (Placed & OpeningContent) | (Placed & { readonly kind: "unreadable" });

export interface Self {
  readonly device: string;
  /** The only base under which a record's device id is one that Keycloak lists. */
  readonly deviceBase: Bytes;
}

/** The records that still have content, the latest first. */
export function entriesOf(records: readonly TrailRecord[], memory: TrailMemory, self: Self, firstIndex = 0): Entry[] {
  const marks = new Set(memory.marks.map(({ id }) => id));
  const ownIds = new Set([self.device, ...memory.devices]);

  function makerOf({ site, device, deviceBase }: SignOnContent, time: number): Maker {
    if (!equalBytes(deviceBase, self.deviceBase)) return "disguised";
    if (!ownIds.has(device)) return "otherDevice";
    // A mark serves once: a copy can put one of this browser's sealed sites in a record of its own.
    if (marks.delete(markOf(site))) return "here";
    return time < memory.markedSince ? "forgotten" : "copy";
  }

  return records
    .flatMap(({ time, content }, position): Entry[] => {
      const index = firstIndex + position;
      if (content.kind === "signOn") return [{ ...content, index, time, maker: makerOf(content, time) }];
      if ("auditor" in content) return [{ ...content, index, time }];
      return content.kind === "removed" ? [] : [{ kind: "unreadable", index, time }];
    })
    .reverse();
}

export function originOf({ opened }: SignOnEntry): string | undefined {
  return typeof opened === "object" ? opened.origin : undefined;
}

/** Whether it is anything but a sign-on of this browser's that names its site. */
export function isFlagged(entry: Entry): boolean {
  if (entry.kind !== "signOn") return true;
  return (entry.maker !== "here" && entry.maker !== "forgotten") || typeof entry.opened === "string";
}

/** What a user with several devices does all day, and what would bury the rest in a long list. */
export function isRoutine(entry: Entry, usedHere: ReadonlySet<string>): boolean {
  return entry.kind === "signOn" && entry.maker === "otherDevice" && usedHere.has(originOf(entry) ?? "");
}

/** A copied wallet, or one that hides: either has the user's secret. */
export function isAlarming(entry: Entry): boolean {
  return entry.kind === "signOn" && (entry.maker === "copy" || entry.maker === "disguised");
}
