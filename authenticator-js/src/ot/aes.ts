// The platform's AES, for long inputs.

import type { Bytes } from "../encoding/bytes";
import { Writer } from "../encoding/writer";

const FROM_ZERO = { name: "AES-CTR", counter: new Uint8Array(16), length: 64 };

/** `data ⊕ stream(key)` of docs/protocol/two-party.md. */
export async function addStream(key: Bytes, data: Bytes): Promise<Bytes> {
  const imported = await crypto.subtle.importKey("raw", key, "AES-CTR", false, ["encrypt"]);
  return new Uint8Array(await crypto.subtle.encrypt(FROM_ZERO, imported, data));
}

export function stream(key: Bytes, length: number): Promise<Bytes> {
  return addStream(key, new Uint8Array(length));
}

/** GMAC: a universal hash that is linear in its input, plus a constant for each index. */
export async function linearHash(key: Bytes): Promise<(index: number, data: Bytes) => Promise<Bytes>> {
  const imported = await crypto.subtle.importKey("raw", key, "AES-GCM", false, ["encrypt"]);
  return async (index, additionalData) => {
    const gcm = { name: "AES-GCM", iv: new Writer().u64(0).u32(index).bytes(), additionalData };
    return new Uint8Array(await crypto.subtle.encrypt(gcm, imported, new Uint8Array()));
  };
}
