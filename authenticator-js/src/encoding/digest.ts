import { sha256 } from "@noble/hashes/sha2.js";
import type { Bytes } from "./bytes";
import { frame, type Part } from "./writer";

/** `digest(label, parts…)` of docs/protocol/encoding.md. */
export function digest(label: string, ...parts: Part[]): Bytes {
  return sha256(frame([label, ...parts])) as Bytes;
}
