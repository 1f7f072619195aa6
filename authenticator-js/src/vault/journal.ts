import { type Bytes, fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { u32 } from "../encoding/writer";
import type { Random } from "../groups/random";
import type { SealedChange } from "../log/account";
import type { Head } from "../log/head";
import { type Change, type NamedDevice, type Pins, readChange, type StoredEntry } from "./change";
import { type Consent, describeAuditors } from "./consent";
import type { Entry } from "./entries";
import { deviceId } from "./identity";
import { type Keyring, keysOf } from "./keyring";
import { padded, seal, unseal } from "./sealing";

const BLOCK = 1024;

/** What the changes so far add up to. */
export interface Journal {
  /** Hashes all changes. The next is sealed to it, so the log can neither drop, alter nor reorder one. */
  chain: string;
  /** Of the last change. */
  last: string;
  epoch: number;
  /** Changes of this epoch that did not open. They are skipped, or a thief could wreck the vault with one. */
  unreadable: number;
  pins: Pins | null;
  /** While the vault is opted in. */
  consent?: Consent;
  readonly devices: Record<string, NamedDevice>;
  readonly entries: Record<string, StoredEntry>;
  readonly removed: Record<string, boolean>;
  readonly revoked: string[];
  /** Heads that changes have carried since the records were last verified. */
  seen: Head[];
  /** What each change did, for the history. */
  readonly summaries: string[];
}

export function emptyJournal(): Journal {
  return {
    chain: "",
    last: "",
    epoch: 0,
    unreadable: 0,
    pins: null,
    devices: {},
    entries: {},
    removed: {},
    revoked: [],
    seen: [],
    summaries: [],
  };
}

export function lengthOf(journal: Journal): number {
  return journal.summaries.length;
}

export function digestOf({ epoch, sealed }: SealedChange): string {
  return toBase64Url(digest("cloakroom/v1/vault/change", u32(epoch), sealed));
}

export function sealChange(journal: Journal, keyring: Keyring, change: Change, random: Random): Promise<Bytes> {
  return seal(keysOf(keyring).journalKey, padded(change, BLOCK), [fromBase64Url(journal.chain)], random);
}

export async function append(journal: Journal, keyring: Keyring, next: SealedChange): Promise<void> {
  // A revoked device still has the keys of earlier epochs.
  if (next.epoch < journal.epoch) throw new Malformed("A change goes back to an earlier epoch");
  const { journalKey } = keysOf(keyring, next.epoch);
  const change = await unseal(journalKey, next.sealed, [fromBase64Url(journal.chain)])
    .then(readChange)
    .catch(() => undefined);
  if (next.epoch > journal.epoch) {
    journal.unreadable = 0;
    journal.revoked.push(...(change?.revoked ?? []));
  }
  if (change?.seen) journal.seen.push(change.seen);
  if (!change) journal.unreadable++;
  journal.summaries.push(change ? apply(journal, change) : "Made a change that cannot be read");
  journal.epoch = next.epoch;
  journal.last = digestOf(next);
  const links = [journal.chain, journal.last].map(fromBase64Url);
  journal.chain = toBase64Url(digest("cloakroom/v1/vault/chain", ...links));
}

export function entryOf(journal: Journal, id: string): StoredEntry | undefined {
  return Object.hasOwn(journal.entries, id) ? journal.entries[id] : undefined;
}

/** In the order in which they were added. */
export function liveEntries<Kind extends Entry["kind"]>(journal: Journal, kind: Kind) {
  return Object.values(journal.entries).filter(
    (entry): entry is Extract<StoredEntry, { kind: Kind }> => entry.kind === kind && !journal.removed[entry.id],
  );
}

/** Without the key material. */
export function listed<Stored extends StoredEntry>(journal: Journal, stored: Stored) {
  const {
    sealed,
    share,
    publicKey,
    ...entry
  }: StoredEntry & Partial<Record<"sealed" | "share" | "publicKey", string>> = stored;
  return { ...entry, removed: journal.removed[stored.id] === true } as Extract<Entry, { kind: Stored["kind"] }>;
}

export function siteOf(entry: StoredEntry): string {
  return entry.kind === "passkey" ? entry.rpId : (entry.origin ?? entry.name);
}

function apply(journal: Journal, change: Change): string {
  const { pins, devices = [], add = [], remove = [], restore = [] } = change;
  journal.pins ??= pins ?? null;
  for (const device of devices) journal.devices[deviceId(device)] ??= device;
  for (const entry of add) journal.entries[entry.id] ??= entry;
  const known = (ids: readonly string[]) => ids.flatMap((id) => entryOf(journal, id) ?? []);
  for (const { id } of known(remove)) journal.removed[id] = true;
  for (const { id } of known(restore)) delete journal.removed[id];
  const deeds = [
    ...describeSwap(known(add.map(({ id }) => id)), known(remove)),
    describe("Restored", known(restore)),
    devices.map(({ name }) => `Named the device ${name}`),
    applyConsent(journal, change),
  ];
  return deeds.flat().join(". ") || "Changed nothing";
}

function applyConsent(journal: Journal, { optIn, optOut }: Change): string[] {
  if (optOut) {
    delete journal.consent;
    return ["Withdrew the consent to auditors"];
  }
  if (!optIn) return [];
  journal.consent = optIn;
  return [`Agreed to access by ${describeAuditors(optIn)}`];
}

/** A password is changed by adding the new one and removing the old. */
function describeSwap(added: readonly StoredEntry[], removed: readonly StoredEntry[]): string[][] {
  const replaced = describe("Replaced", added);
  const isSwap = added.length === 1 && replaced[0] === describe("Replaced", removed)[0];
  return isSwap ? [replaced] : [describe("Added", added), describe("Removed", removed)];
}

function describe(verb: string, entries: readonly StoredEntry[]): string[] {
  if (entries.length > 1) return [`${verb} ${entries.length} entries`];
  return entries.map((entry) => `${verb} a ${entry.kind} for ${siteOf(entry)}`);
}
