import { type Bytes, Malformed, toBase64Url } from "../encoding/bytes";
import type { JsonFields } from "../encoding/json";

const MAX_LISTED = 4096;
export const MAX_URL = 2000;
const MAX_U32 = 2 ** 32 - 1;
/** The last second of the year 9999, so that any time can be shown. */
export const MAX_TIME = 253_402_300_799;
const DEVICE_STATES = ["active", "suspended", "revoked"] as const;

/** `Account` of docs/protocol/log.md: the log's own word, but for the envelope and the head, which vouch for themselves. */
export type AccountView = ReturnType<typeof readAccount>;

export function readAccount(fields: JsonFields) {
  const each = <T>(name: string, read: (item: JsonFields) => T): T[] => fields.objects(name, 0, MAX_LISTED).map(read);
  return {
    epoch: readCount(fields, "epoch"),
    envelope: fields.has("envelope") ? fields.bytes("envelope") : null,
    passwordKey: fields.bytes("passwordKey", 48),
    passkeyKey: fields.bytes("passkeyKey", 65),
    journalLength: readCount(fields, "journalLength"),
    head: fields.bytes("head"),
    deletesAt: fields.has("deletesAt") ? readTime(fields, "deletesAt") : null,
    consent: fields.has("consent") ? toBase64Url(fields.bytes("consent", 32)) : null,
    handover: fields.has("handover") ? readHandover(fields.object("handover")) : null,
    preparations: fields.has("preparations") ? fields.texts("preparations", 0, MAX_LISTED) : [],
    limits: each("limits", (limit) => ({ logins: readCount(limit, "logins"), seconds: readCount(limit, "seconds") })),
    devices: each("devices", (device) => ({
      id: readId(device, "id"),
      state: readState(device),
      addedAt: readTime(device, "addedAt"),
    })),
    hardwareKeys: each("hardwareKeys", (key) => ({
      id: toBase64Url(key.bytes("id")),
      addedAt: readTime(key, "addedAt"),
    })),
    batches: each("batches", (batch) => ({
      id: readId(batch, "id"),
      device: readId(batch, "device"),
      spare: batch.flag("spare"),
      size: batch.integer("size", 1, 1024),
      remaining: readCount(batch, "remaining"),
      usableAt: readTime(batch, "usableAt"),
    })),
  };
}

export interface SealedChange {
  readonly epoch: number;
  readonly sealed: Bytes;
}

export function readChanges(page: JsonFields): SealedChange[] {
  return page
    .objects("changes", 0, 65_536)
    .map((change) => ({ epoch: readCount(change, "epoch"), sealed: change.bytes("sealed") }));
}

export function readTime(fields: JsonFields, name: string): number {
  return fields.integer(name, 0, MAX_TIME);
}

export function readCount(fields: JsonFields, name: string): number {
  return fields.integer(name, 0, MAX_U32);
}

export function readId(fields: JsonFields, name: string): string {
  return toBase64Url(fields.bytes(name, 16));
}

function readHandover(fields: JsonFields) {
  return {
    device: readId(fields, "device"),
    to: toBase64Url(fields.bytes("to", 48)),
    url: fields.text("url").slice(0, MAX_URL),
    readyAt: readTime(fields, "readyAt"),
  };
}

function readState(device: JsonFields): (typeof DEVICE_STATES)[number] {
  const state = DEVICE_STATES.find((known) => known === device.text("state"));
  if (!state) throw new Malformed("A device has an unknown state");
  return state;
}
