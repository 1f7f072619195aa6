import { type Bytes, fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { u32 } from "../encoding/writer";
import type { Random } from "../groups/random";
import type { SealedChange } from "../log/account";
import type { Head } from "../log/head";
import { type Change, type MoveNote, readChange, type StoredEntry } from "./change";
import { type Consent, describeAuditors } from "./consent";
import { type Contents, emptyContents, entryOf, isRemoved, siteOf, turned, turnOf } from "./contents";
import { type Starter, starterOf } from "./epoch-signature";
import { deviceId } from "./identity";
import { homeOf, type Keyring, keysOf } from "./keyring";
import type { Membership } from "./membership";
import { padded, seal, unseal } from "./sealing";
import { digestOfSharing, type Pins, type Sharing } from "./seats/sharing";

const BLOCK = 1024;
const KEPT_MOVES = 16;

/** What the changes at one log add up to. */
export interface Journal extends Contents {
  /** Hashes all changes. The next is sealed to it, so the log can neither drop, alter nor reorder one. */
  chain: string;
  /** Of the last change. */
  last: string;
  epoch: number;
  /** Changes of this epoch that did not open. They are skipped, or a thief could wreck the vault with one. */
  unreadable: number;
  pins: Pins | null;
  sharing?: Sharing | undefined;
  /** While the vault is opted in. */
  consent?: Consent;
  /** The first device that named each group of spare batches as its own. */
  readonly takers: Record<string, string>;
  readonly revoked: string[];
  /** What any epoch has claimed to bar, whoever started it. */
  barred: string[];
  /** Of the present epoch, if that is signed. */
  starter?: Starter | undefined;
  moves: MoveNote[];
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
    ...emptyContents(),
    takers: {},
    revoked: [],
    barred: [],
    moves: [],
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

export async function append(member: Membership, next: SealedChange): Promise<void> {
  const { journal, keyring } = member;
  // A revoked device still has the keys of earlier epochs.
  if (next.epoch < journal.epoch) throw new Malformed("A change goes back to an earlier epoch");
  const { journalKey } = keysOf(keyring, next.epoch);
  const change = await unseal(journalKey, next.sealed, [fromBase64Url(journal.chain)])
    .then(readChange)
    .catch(() => undefined);
  if (next.epoch > journal.epoch) {
    journal.unreadable = 0;
    journal.revoked.push(...(change?.revoked ?? []));
    journal.barred = [...new Set([...journal.barred, ...(change?.barred ?? [])])];
    const start = { home: homeOf(member), chain: journal.chain, keyring, epoch: next.epoch };
    journal.starter = continued(journal.starter, change && starterOf(change, start));
  }
  if (change?.sharing && digestOfSharing(change.sharing) === keyring.sharing) journal.sharing = change.sharing;
  if (change?.seen) journal.seen.push(change.seen);
  if (!change) journal.unreadable++;
  journal.summaries.push(change ? apply(journal, change) : "Made a change that cannot be read");
  journal.epoch = next.epoch;
  journal.last = digestOf(next);
  const links = [journal.chain, journal.last].map(fromBase64Url);
  journal.chain = toBase64Url(digest("cloakroom/v1/vault/chain", ...links));
}

/** A list that is too long for one change takes several epochs of one device. */
function continued(before: Starter | undefined, next: Starter | undefined): Starter | undefined {
  if (!before || !next || deviceId(before) !== deviceId(next)) return next;
  return { ...next, barred: [...new Set([...before.barred, ...next.barred])] };
}

function apply(journal: Journal, change: Change): string {
  const { pins, devices = [], add = [], turns = [], moves = [] } = change;
  journal.pins ??= pins ?? null;
  for (const { spare, ...device } of devices) {
    journal.devices[deviceId(device)] ??= device;
    if (spare) journal.takers[spare] ??= deviceId(device);
  }
  for (const entry of add) journal.entries[entry.id] ??= entry;
  const turnedIds = turns.flatMap(({ id, turn }) => {
    const before = turnOf(journal, id);
    journal.turns[id] = turned(before, turn);
    return journal.turns[id] === before ? [] : id;
  });
  journal.moves = [...journal.moves, ...moves].slice(-KEPT_MOVES);
  const known = (ids: readonly string[]) => ids.flatMap((id) => entryOf(journal, id) ?? []);
  const deeds = [
    ...describeSwap(known(add.map(({ id }) => id)), known(turnedIds.filter((id) => isRemoved(journal, id)))),
    describe("Restored", known(turnedIds.filter((id) => !isRemoved(journal, id)))),
    devices.map(({ name }) => `Named the device ${name}`),
    moves.length > 0 ? ["Noted a move to another log"] : [],
    applyConsent(journal, change),
  ];
  // A thief can claim to be copying too, so the deeds are still named.
  return `${deeds.flat().join(". ") || "Changed nothing"}${change.copied ? " (to bring a log up to date)" : ""}`;
}

function applyConsent(journal: Journal, { optIn, optOut }: Change): string[] {
  // Only a thief would write it there.
  if (journal.sharing && journal.sharing.seats.length > 1) return [];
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
