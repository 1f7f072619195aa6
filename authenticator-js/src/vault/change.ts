import { Malformed, toBase64Url } from "../encoding/bytes";
import { HPKE_KEY_SIZE } from "../encoding/hpke";
import { JsonFields } from "../encoding/json";
import { G1 } from "../groups/points";
import { readId, readTime } from "../log/account";
import type { Head } from "../log/head";
import { SIGNATURE_SIZE } from "../proof/signature";
import { type Consent, readConsent } from "./consent";
import { MAX_PASSKEYS, MAX_PASSWORDS, type PasskeyEntry, type PasswordEntry } from "./entries";
import type { PublicKeys } from "./identity";

export type StoredPassword = Omit<PasswordEntry, "removed"> & { readonly sealed: string };
export type StoredPasskey = Omit<PasskeyEntry, "removed"> & { readonly share: string; readonly publicKey: string };
export type StoredEntry = StoredPassword | StoredPasskey;

export interface NamedDevice extends PublicKeys {
  readonly name: string;
  /** The spare batch that it was given when it joined. */
  readonly spare?: string;
}

/** The log's public shares of epoch 0. */
export interface Pins {
  readonly passwordKey: string;
  readonly passkeyKey: string;
}

/** One step of the journal. None can alter or erase what an earlier one said, so a thief cannot relabel their records. */
export interface Change {
  /** The writer's latest head. Other devices hold the log to it, so it cannot show each of them other records. */
  readonly seen?: Head;
  /** Counts only in the change that starts an epoch. */
  readonly revoked?: readonly string[];
  readonly pins?: Pins;
  readonly devices?: readonly NamedDevice[];
  readonly add?: readonly StoredEntry[];
  readonly remove?: readonly string[];
  readonly restore?: readonly string[];
  readonly optIn?: Consent;
  readonly optOut?: boolean;
}

/** A thief holds the journal's key too, so what opens is checked like any other input. */
export function readChange(value: unknown): Change {
  const fields = new JsonFields(value);
  const most = MAX_PASSWORDS + MAX_PASSKEYS;
  const objects = (name: string) => (fields.has(name) ? fields.objects(name, 0, most) : []);
  const ids = (name: string) => (fields.has(name) ? fields.texts(name, 0, most) : []);
  return {
    ...(fields.has("seen") && { seen: readSeen(fields.object("seen")) }),
    revoked: ids("revoked"),
    ...(fields.has("pins") && { pins: readPins(fields.object("pins")) }),
    devices: objects("devices").map((device) => ({
      name: device.text("name"),
      signingKey: bytesText(device, "signingKey", G1.SIZE),
      sealingKey: bytesText(device, "sealingKey", HPKE_KEY_SIZE),
      ...(device.has("spare") && { spare: readId(device, "spare") }),
    })),
    add: objects("add").map(readEntry),
    remove: ids("remove"),
    restore: ids("restore"),
    ...(fields.has("optIn") && { optIn: readConsent(fields.object("optIn")) }),
    optOut: fields.has("optOut") && fields.flag("optOut"),
  };
}

function readSeen(fields: JsonFields): Head {
  return {
    size: fields.integer("size", 1, Number.MAX_SAFE_INTEGER),
    root: bytesText(fields, "root", 32),
    time: readTime(fields, "time"),
    signature: bytesText(fields, "signature", SIGNATURE_SIZE),
  };
}

function readPins(fields: JsonFields): Pins {
  return { passwordKey: bytesText(fields, "passwordKey", G1.SIZE), passkeyKey: bytesText(fields, "passkeyKey", 65) };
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
    default:
      throw new Malformed("An entry of an unknown kind");
  }
}

function bytesText(fields: JsonFields, name: string, length?: number): string {
  return toBase64Url(fields.bytes(name, length));
}
