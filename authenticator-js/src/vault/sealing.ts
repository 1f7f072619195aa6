import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { type Bytes, fromUtf8, Malformed, toUtf8 } from "../encoding/bytes";
import { Reader } from "../encoding/reader";
import { frame, type Part, Writer } from "../encoding/writer";
import type { Random } from "../groups/random";

const IV_SIZE = 12;
const SPACE = 0x20;

/** `derive(secret, purpose, parts…)` of docs/protocol/vault.md. */
export function derive(secret: Uint8Array, purpose: string, parts: readonly Part[] = [], length = 32): Bytes {
  return hkdf(sha256, secret, undefined, frame([`cloakroom/v1/vault/${purpose}`, ...parts]), length) as Bytes;
}

/** Spaces pad the JSON to a multiple of `block`, so that its length does not give away a site's name. */
export function padded(value: object, block: number): Bytes {
  const text = toUtf8(JSON.stringify(value));
  const bytes = new Uint8Array(Math.ceil(text.length / block) * block).fill(SPACE);
  bytes.set(text);
  return bytes;
}

export async function seal(key: Bytes, plaintext: Bytes, context: readonly Part[], random: Random): Promise<Bytes> {
  const iv = random(IV_SIZE);
  const ciphertext = await crypto.subtle.encrypt(cipher(iv, context), await aesKey(key), plaintext);
  return Writer.versioned().raw(iv).raw(new Uint8Array(ciphertext)).bytes();
}

/** The JSON inside. Throws `Malformed` if the key or the context is wrong. */
export async function unseal(key: Bytes, sealed: Bytes, context: readonly Part[]): Promise<unknown> {
  const plaintext = await unsealBytes(key, sealed, context);
  try {
    return JSON.parse(fromUtf8(plaintext));
  } catch {
    // No cause: a parser's message quotes its input.
    throw new Malformed("What was sealed is not JSON");
  }
}

export async function unsealBytes(key: Bytes, sealed: Bytes, context: readonly Part[]): Promise<Bytes> {
  const [iv, ciphertext] = Reader.message(sealed, (reader) => [reader.raw(IV_SIZE), reader.rest()] as const);
  try {
    return new Uint8Array(await crypto.subtle.decrypt(cipher(iv, context), await aesKey(key), ciphertext));
  } catch (cause) {
    throw new Malformed("Not sealed under this key", { cause });
  }
}

function cipher(iv: Bytes, context: readonly Part[]): AesGcmParams {
  return { name: "AES-GCM", iv, additionalData: frame(context) };
}

export function aesKey(key: Bytes): Promise<CryptoKey> {
  return crypto.subtle.importKey("raw", key, "AES-GCM", false, ["encrypt", "decrypt"]);
}
