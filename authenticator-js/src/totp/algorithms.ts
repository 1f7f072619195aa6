import { sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { SHA1 } from "../circuit/sha1";
import { SHA256, SHA512 } from "../circuit/sha2";

/** In the order of their numbers. */
export const ALGORITHMS = ["SHA1", "SHA256", "SHA512"] as const;

export type Algorithm = (typeof ALGORITHMS)[number];

export const HASHES = {
  SHA1: { gates: SHA1, plain: sha1 },
  SHA256: { gates: SHA256, plain: sha256 },
  SHA512: { gates: SHA512, plain: sha512 },
} as const;
