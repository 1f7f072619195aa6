import { type Bytes, exactly, fromBase64Url, Malformed, toBase64Url } from "../../encoding/bytes";
import { digest } from "../../encoding/digest";
import type { JsonFields } from "../../encoding/json";
import { at } from "../../encoding/lists";
import { G1 } from "../../groups/points";
import { MAX_URL, readCount } from "../../log/account";
import { isSecureBase } from "../../log/address";
import { ID_SIZE } from "../../log/record";
import { decodePoint } from "../../passkeys/keys";
import { MAX_LOGS } from "../entries";
import { type Keyring, keysOf, SECRET_SIZE } from "../keyring";
import type { PinnedLog } from "../pinned-log";
import { PASSKEY_FIELD, weightsOf } from "./shamir";

/** The most ids in one list. A change with two such lists still fits the 256 KiB that a log takes. */
export const MAX_BARRED = 4096;

/** `g^k` and `g^x` for a seat's own shares. */
export interface Pins {
  readonly passwordKey: string;
  readonly passkeyKey: string;
}

/** A seat, and the log that holds it. Each move raises `generation`. */
export interface Seat extends Pins, Omit<PinnedLog, "objectionSeconds"> {
  readonly generation: number;
}

/** How a vault was shared when one of its accounts was made. The recovery key vouches for all of it. */
export interface Sharing {
  /** The vault secret. */
  readonly secret: string;
  readonly threshold: number;
  readonly seats: readonly Seat[];
  /** This account's, from 1. */
  readonly seat: number;
  /** What had been revoked for good by then, and so never had this account's keys. */
  readonly barred: readonly string[];
}

export function seatAt(
  { objectionSeconds, ...log }: PinnedLog,
  { passwordKey, passkeyKey }: Pins,
  generation: number,
): Seat {
  return { ...log, passwordKey, passkeyKey, generation };
}

/** That of a log which drew its own shares. */
export function soleSharing(keyring: Keyring, pins: Pins, log: PinnedLog): Sharing {
  const secret = toBase64Url(keysOf(keyring, 0).vaultSecret);
  return { secret, threshold: 1, seats: [seatAt(log, pins, 0)], seat: 1, barred: [] };
}

export function ownSeat({ seats, seat }: Sharing): Seat {
  return at(seats, seat - 1);
}

export function isSameVault(one: Sharing, other: Sharing): boolean {
  const lasting = ({ secret, threshold, seats }: Sharing) =>
    [secret, threshold, ...seats.flatMap((seat) => [seat.passwordKey, seat.passkeyKey])].join();
  return lasting(one) === lasting(other);
}

export function digestOfSharing({ secret, threshold, seats, seat, barred }: Sharing): string {
  const rows = seats.map((one) => [
    one.passwordKey,
    one.passkeyKey,
    one.url,
    one.logKey,
    one.issuer,
    one.clientId,
    one.generation,
  ]);
  return toBase64Url(digest("cloakroom/v1/vault/sharing", JSON.stringify([secret, threshold, rows, seat, barred])));
}

/** `g^x`, which is part of every passkey's public key. */
export function passkeyKeyOf({ seats, threshold }: Sharing): Bytes {
  const first = seats.slice(0, threshold);
  const weights = weightsOf(
    PASSKEY_FIELD,
    first.map((_, index) => index + 1),
  );
  return first
    .map(({ passkeyKey }, index) =>
      decodePoint(fromBase64Url(passkeyKey), "A log's key").multiplyUnsafe(at(weights, index)),
    )
    .reduce((sum, point) => sum.add(point))
    .toBytes(false);
}

export function readSharing(fields: JsonFields): Sharing {
  const seats = fields.objects("seats", 1, MAX_LOGS).map((seat) => ({
    ...readPins(seat),
    ...readHolder(seat),
    issuer: seat.text("issuer"),
    clientId: seat.text("clientId"),
  }));
  return {
    secret: toBase64Url(fields.bytes("secret", SECRET_SIZE)),
    threshold: fields.integer("threshold", 1, seats.length),
    seats,
    seat: fields.integer("seat", 1, seats.length),
    barred: readIds(fields, "barred"),
  };
}

/** An honest device lists these again, so a thief must not choose their length. */
export function readIds(fields: JsonFields, name: string): string[] {
  return fields.texts(name, 0, MAX_BARRED).map((id) => toBase64Url(exactly(ID_SIZE, fromBase64Url(id), "An id")));
}

export function readPins(fields: JsonFields): Pins {
  return {
    passwordKey: toBase64Url(fields.bytes("passwordKey", G1.SIZE)),
    passkeyKey: toBase64Url(fields.bytes("passkeyKey", 65)),
  };
}

export function readHolder(fields: JsonFields): Pick<Seat, "url" | "logKey" | "generation"> {
  const url = fields.text("url");
  // An address in its normal form has no spaces, and so cannot pass for a sentence of an alert.
  if (url.length > MAX_URL || !isSecureBase(url) || !new URL(url).href.startsWith(url))
    throw new Malformed("Not a log's address");
  return { url, logKey: toBase64Url(fields.bytes("logKey", G1.SIZE)), generation: readCount(fields, "generation") };
}
