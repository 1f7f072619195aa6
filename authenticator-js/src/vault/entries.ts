import { type Bytes, toUtf8 } from "../encoding/bytes";
import { VaultFailure } from "./failure";

export const MAX_PASSWORDS = 8192;
export const MAX_PASSKEYS = 8192;
export const MAX_CODES = 256;
export const MAX_LOGS = 5;
export const CODE_ALGORITHMS = ["SHA1", "SHA256", "SHA512"] as const;
export const CODE_LIMITS = { minDigits: 6, maxDigits: 8, maxPeriod: 16_383, maxKeyBytes: 1024 } as const;
/** In bytes of UTF-8. */
export const MAX_BYTES = { name: 1024, url: 8192, username: 1024, password: 4096, notes: 32_768 } as const;

/** What a device can read without a record. Ids are base64url and times are seconds from 1970, here and throughout. */
interface Listed {
  readonly id: string;
  readonly username: string;
  readonly createdAt: number;
  /** A removed entry still explains its records, and can be restored. */
  readonly removed: boolean;
}

export interface PasswordEntry extends Listed {
  readonly kind: "password";
  readonly name: string;
  /** The one origin that it is filled on. Null for a password that belongs to no web site. */
  readonly origin: string | null;
}

/** Its id is the WebAuthn credential's. */
export interface PasskeyEntry extends Listed {
  readonly kind: "passkey";
  readonly rpId: string;
  readonly userHandle: string;
  readonly displayName: string;
}

/** How a site makes its one-time codes (RFC 6238). */
interface CodeFormat {
  readonly algorithm: (typeof CODE_ALGORITHMS)[number];
  readonly digits: number;
  /** In seconds. */
  readonly period: number;
}

export interface CodeEntry extends Listed, CodeFormat {
  readonly kind: "code";
  readonly name: string;
  /** The one origin that it is filled on, if any. */
  readonly origin: string | null;
}

export type Entry = PasswordEntry | PasskeyEntry | CodeEntry;

/** `name` may be empty if `url` is a web address, and `url` if there is a name. Only the origin of `url` is kept. */
export interface NewCode extends CodeFormat {
  readonly name: string;
  readonly url: string;
  readonly username: string;
  readonly key: Bytes;
}

export interface Code {
  /** With its leading zeros. */
  readonly code: string;
  /** When the next one takes its place. */
  readonly validUntil: number;
}

/** What takes a record to read. */
export interface Secret {
  readonly password: string;
  readonly notes: string;
  /** As it was given. It can hold a token. */
  readonly url: string;
}

/** `name` may be empty if `url` is a web address, and `url` if there is a name. */
export interface NewPassword extends Secret {
  readonly name: string;
  readonly username: string;
}

/** The origin of a web address, which is HTTPS unless it says otherwise. Null for anything else, such as an app's address. */
export function originOf(address: string): string | null {
  const trimmed = address.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i.test(trimmed);
  // Without a scheme, a word such as "router" or an e-mail address is a name, not a site.
  if (!hasScheme && !/^(?:[^\s@/?#]+\.[^\s@/?#]+|localhost(?::\d+)?)(?:[/?#]|$)/i.test(trimmed)) return null;
  const url = URL.parse(hasScheme ? trimmed : `https://${trimmed}`);
  return url && ["https:", "http:"].includes(url.protocol) ? url.origin : null;
}

/** Why `Vault.addPasswords` would refuse it, if it would. */
export function flawOf(item: NewPassword): string | undefined {
  if (item.password === "") return "the password is empty";
  return flawOfTexts(item);
}

/** Why `Vault.addCodes` would refuse it, if it would. */
export function flawOfCode({ name, url, username, key, algorithm, digits, period }: NewCode): string | undefined {
  const { minDigits, maxDigits, maxPeriod, maxKeyBytes } = CODE_LIMITS;
  const isWithin = (value: number, min: number, max: number) => Number.isInteger(value) && value >= min && value <= max;
  if (key.length === 0) return "the key is empty";
  if (key.length > maxKeyBytes) return `the key is longer than ${maxKeyBytes} bytes`;
  if (!CODE_ALGORITHMS.includes(algorithm)) return `the algorithm is none of ${CODE_ALGORITHMS.join(", ")}`;
  if (!isWithin(digits, minDigits, maxDigits)) return `a code has ${minDigits} to ${maxDigits} digits`;
  if (!isWithin(period, 1, maxPeriod)) return `a code lasts 1 to ${maxPeriod} seconds`;
  return flawOfTexts({ name, url, username, password: "", notes: "" });
}

function flawOfTexts(item: NewPassword): string | undefined {
  if (item.name.trim() === "" && item.url.trim() === "") return "there is neither a name nor an address";
  for (const [field, limit] of Object.entries(MAX_BYTES)) {
    if (toUtf8(item[field as keyof NewPassword]).length > limit) return `the ${field} is longer than ${limit} bytes`;
  }
  return undefined;
}

/** What an entry is listed under. */
export function namesOf({ name, url, username }: Pick<NewPassword, "name" | "url" | "username">) {
  const origin = originOf(url);
  return { name: name.trim() === "" ? (origin ? new URL(origin).host : url) : name, origin, username };
}

export function requireInput(wellFormed: boolean, message: string): asserts wellFormed {
  if (!wellFormed) throw new VaultFailure("bad-input", message);
}
