import { sha256 } from "@noble/hashes/sha2.js";
import { hex } from "@scure/base";
import { type Bytes, equalBytes, Malformed, toBase64Url } from "../encoding/bytes";
import type { JsonFields } from "../encoding/json";
import { Reader } from "../encoding/reader";
import { G1 } from "../groups/points";
import { leafOf } from "../log/merkle";
import { SEALED_SITE_SIZE } from "./sealed-site";

const KIND = { signOn: 1, asked: 3, opened: 4 };
const LATEST_TIME = 253_402_300_799;
const MAPPED_IPV4 = `${"00".repeat(10)}ffff`;

/** Its points stay encoded, so that listing a trail takes no curve arithmetic. */
export interface SignOnContent {
  readonly kind: "signOn";
  readonly address: Bytes;
  readonly device: string;
  readonly deviceBase: Bytes;
  readonly archiveKey: Bytes;
  readonly first: Bytes;
  readonly second: Bytes;
  readonly site: Bytes;
}

export interface OpeningContent {
  readonly kind: "asked" | "opened";
  readonly from: number;
  readonly to: number;
  readonly auditor: string;
  readonly approvedBy: string;
}

export interface TrailRecord {
  readonly time: number;
  readonly leaf: Bytes;
  /** `removed` if the log serves only its digest, and `unreadable` if it is not a record of this owner's that the wallet knows. */
  readonly content: SignOnContent | OpeningContent | { readonly kind: "removed" | "unreadable" };
}

export function readTrailRecord(json: JsonFields, owner: Bytes): TrailRecord {
  const time = json.integer("time", 0, LATEST_TIME);
  if (!json.has("content")) return { time, leaf: leafOf(time, json.bytes("digest", 32)), content: { kind: "removed" } };
  const bytes = json.bytes("content");
  return { time, leaf: leafOf(time, sha256(bytes)), content: contentOf(bytes, owner) };
}

/** Undefined if the log did not know it. */
export function formatAddress(address: Bytes): string | undefined {
  if (address.every((byte) => byte === 0)) return undefined;
  const digits = hex.encode(address);
  if (digits.startsWith(MAPPED_IPV4)) return address.subarray(12).join(".");
  return new URL(`http://[${digits.replace(/.{4}(?!$)/g, "$&:")}]`).hostname.slice(1, -1);
}

/** One bad record must not hide the others. */
function contentOf(bytes: Bytes, owner: Bytes): TrailRecord["content"] {
  try {
    return Reader.message(bytes, (reader) => {
      const kind = reader.u8();
      if (!equalBytes(reader.raw(owner.length), owner)) throw new Malformed("The record is another user's");
      const [address, device] = [reader.raw(16), toBase64Url(reader.raw(32))];
      const content = kind === KIND.signOn ? readSignOn(reader, address, device) : readOpening(reader, kind);
      reader.rest();
      return content;
    });
  } catch (error) {
    if (error instanceof Malformed) return { kind: "unreadable" };
    throw error;
  }
}

function readSignOn(reader: Reader, address: Bytes, device: string): SignOnContent {
  const point = () => reader.raw(G1.SIZE);
  const points = { deviceBase: point(), archiveKey: point(), first: point(), second: point() };
  return { kind: "signOn", address, device, ...points, site: reader.raw(SEALED_SITE_SIZE) };
}

function readOpening(reader: Reader, kind: number): OpeningContent {
  if (kind !== KIND.asked && kind !== KIND.opened) throw new Malformed("An unknown kind of record");
  reader.raw(32);
  const [from, to] = [Math.min(reader.u64(), LATEST_TIME), Math.min(reader.u64(), LATEST_TIME)];
  return {
    kind: kind === KIND.asked ? "asked" : "opened",
    from,
    to,
    auditor: reader.text(),
    approvedBy: reader.text(),
  };
}
