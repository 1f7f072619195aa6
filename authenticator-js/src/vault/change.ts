import { Malformed, toBase64Url } from "../encoding/bytes";
import { HPKE_KEY_SIZE } from "../encoding/hpke";
import { JsonFields } from "../encoding/json";
import { G1 } from "../groups/points";
import { readId, readTime } from "../log/account";
import type { Head } from "../log/head";
import { SIGNATURE_SIZE } from "../proof/signature";
import { type Consent, readConsent } from "./consent";
import {
  CODE_ALGORITHMS,
  CODE_LIMITS,
  type CodeEntry,
  MAX_LOGS,
  MAX_PASSKEYS,
  MAX_PASSWORDS,
  type PasskeyEntry,
  type PasswordEntry,
} from "./entries";
import type { EndorsedKeys } from "./identity";
import { type Pins, readHolder, readIds, readPins, readSharing, type Sharing } from "./seats/sharing";

export const SPARE_GROUP_SIZE = 8;
const CODE_SHARE_SIZE = 144;

export type StoredPassword = Omit<PasswordEntry, "removed"> & { readonly sealed: string };
export type StoredPasskey = Omit<PasskeyEntry, "removed"> & { readonly share: string; readonly publicKey: string };
export type StoredCode = Omit<CodeEntry, "removed"> & { readonly share: string };
export type StoredEntry = StoredPassword | StoredPasskey | StoredCode;

/** How often an entry has been removed or restored. It is removed while that is odd. */
export interface Turn {
  readonly id: string;
  readonly turn: number;
}

/** Word that a seat has a new log. A thief can write it, so it only ever leads to an alert. */
export interface MoveNote {
  readonly seat: number;
  readonly generation: number;
  readonly url: string;
  readonly logKey: string;
}

export interface NamedDevice extends EndorsedKeys {
  readonly name: string;
  /** The spare batches that this log gave it when it joined, by the start of their ids. */
  readonly spare?: string;
}

/** One step of the journal. None can alter or erase what an earlier one said, so a thief cannot relabel their records. */
export interface Change {
  /** The writer's latest head. Other devices hold the log to it, so it cannot show each of them other records. */
  readonly seen?: Head;
  /** Counts only in the change that starts an epoch. */
  readonly revoked?: readonly string[];
  /** Devices and recovery keys that the user has revoked, and that every log must shut out. It counts as `revoked` does. */
  readonly barred?: readonly string[];
  /** The device that starts an epoch with this change. */
  readonly signer?: EndorsedKeys & { readonly signature: string };
  /** Those of epoch 0, at a log that drew its own shares. */
  readonly pins?: Pins;
  /** At any other log. It counts only if the keyring has its digest. */
  readonly sharing?: Sharing;
  readonly moves?: readonly MoveNote[];
  /** Whether it only brings this log up to what the device knows. */
  readonly copied?: boolean;
  readonly devices?: readonly NamedDevice[];
  readonly add?: readonly StoredEntry[];
  readonly turns?: readonly Turn[];
  readonly optIn?: Consent;
  readonly optOut?: boolean;
}

/** A thief holds the journal's key too, so what opens is checked like any other input. */
export function readChange(value: unknown): Change {
  const fields = new JsonFields(value);
  const most = MAX_PASSWORDS + MAX_PASSKEYS;
  const objects = (name: string) => (fields.has(name) ? fields.objects(name, 0, most) : []);
  const ids = (name: string) => (fields.has(name) ? readIds(fields, name) : []);
  return {
    ...(fields.has("seen") && { seen: readSeen(fields.object("seen")) }),
    revoked: ids("revoked"),
    barred: ids("barred"),
    ...(fields.has("signer") && { signer: readSigner(fields.object("signer")) }),
    ...(fields.has("sharing") && { sharing: readSharing(fields.object("sharing")) }),
    moves: objects("moves").map(readMoveNote),
    copied: fields.has("copied") && fields.flag("copied"),
    ...(fields.has("pins") && { pins: readPins(fields.object("pins")) }),
    devices: objects("devices").map((device) => ({
      name: device.text("name"),
      ...readKeys(device),
      ...(device.has("spare") && { spare: bytesText(device, "spare", SPARE_GROUP_SIZE) }),
    })),
    add: objects("add").map(readEntry),
    turns: objects("turns").map((turn) => ({
      id: readId(turn, "id"),
      turn: turn.integer("turn", 1, Number.MAX_SAFE_INTEGER),
    })),
    ...(fields.has("optIn") && { optIn: readConsent(fields.object("optIn")) }),
    optOut: fields.has("optOut") && fields.flag("optOut"),
  };
}

function readKeys(fields: JsonFields): EndorsedKeys {
  return {
    signingKey: bytesText(fields, "signingKey", G1.SIZE),
    sealingKey: bytesText(fields, "sealingKey", HPKE_KEY_SIZE),
    ...(fields.has("endorsement") && { endorsement: bytesText(fields, "endorsement", SIGNATURE_SIZE) }),
  };
}

function readSigner(fields: JsonFields): NonNullable<Change["signer"]> {
  return { ...readKeys(fields), signature: bytesText(fields, "signature", SIGNATURE_SIZE) };
}

function readSeen(fields: JsonFields): Head {
  return {
    size: fields.integer("size", 1, Number.MAX_SAFE_INTEGER),
    root: bytesText(fields, "root", 32),
    time: readTime(fields, "time"),
    signature: bytesText(fields, "signature", SIGNATURE_SIZE),
  };
}

function readMoveNote(fields: JsonFields): MoveNote {
  return { seat: fields.integer("seat", 1, MAX_LOGS), ...readHolder(fields) };
}

function readEntry(fields: JsonFields): StoredEntry {
  const listed = {
    id: readId(fields, "id"),
    username: fields.text("username"),
    createdAt: readTime(fields, "createdAt"),
  };
  switch (fields.text("kind")) {
    case "password":
      return {
        ...listed,
        kind: "password",
        name: fields.text("name"),
        origin: fields.has("origin") ? fields.text("origin") : null,
        sealed: bytesText(fields, "sealed"),
      };
    case "passkey":
      return {
        ...listed,
        kind: "passkey",
        rpId: fields.text("rpId"),
        userHandle: bytesText(fields, "userHandle"),
        displayName: fields.text("displayName"),
        share: bytesText(fields, "share", 32),
        publicKey: bytesText(fields, "publicKey", 65),
      };
    case "code": {
      const algorithm = CODE_ALGORITHMS.find((known) => known === fields.text("algorithm"));
      if (!algorithm) throw new Malformed("A code of an unknown algorithm");
      return {
        ...listed,
        kind: "code",
        name: fields.text("name"),
        origin: fields.has("origin") ? fields.text("origin") : null,
        algorithm,
        digits: fields.integer("digits", CODE_LIMITS.minDigits, CODE_LIMITS.maxDigits),
        period: fields.integer("period", 1, CODE_LIMITS.maxPeriod),
        share: bytesText(fields, "share", CODE_SHARE_SIZE),
      };
    }
    default:
      throw new Malformed("An entry of an unknown kind");
  }
}

function bytesText(fields: JsonFields, name: string, length?: number): string {
  return toBase64Url(fields.bytes(name, length));
}
