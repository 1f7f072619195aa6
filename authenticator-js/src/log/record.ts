import { sha256 } from "@noble/hashes/sha2.js";
import { type Bytes, toBase64Url } from "../encoding/bytes";
import type { JsonFields } from "../encoding/json";
import { Reader } from "../encoding/reader";
import { readTime } from "./account";
import { leafOf } from "./merkle";

export const ID_SIZE = 16;

export interface RecordContent {
  readonly kind: number;
  /** Null where no device signed. */
  readonly device: string | null;
  readonly request: string;
  readonly address: string;
  readonly epoch: number;
  readonly detail: Bytes;
}

export interface LogRecord {
  readonly time: number;
  readonly leaf: Bytes;
  /** Null once retention has removed it. */
  readonly content: RecordContent | null;
}

export function readRecord(fields: JsonFields): LogRecord {
  const time = readTime(fields, "time");
  if (!fields.has("content")) return { time, leaf: leafOf(time, fields.bytes("digest", 32)), content: null };
  const content = fields.bytes("content");
  return { time, leaf: leafOf(time, sha256(content)), content: Reader.message(content, readContent) };
}

function readContent(reader: Reader): RecordContent {
  const kind = reader.u8();
  const device = reader.raw(ID_SIZE);
  return {
    kind,
    device: device.some((byte) => byte !== 0) ? toBase64Url(device) : null,
    request: toBase64Url(reader.raw(32)),
    address: reader.text(),
    epoch: reader.u32(),
    detail: reader.blob(),
  };
}
