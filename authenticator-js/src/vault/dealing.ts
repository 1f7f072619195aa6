// Makes batches of presignatures: each log's own if a login takes one log, and otherwise joint ones for each set of logs.
import { concatBytes } from "@noble/hashes/utils.js";
import { type Bytes, toBase64Url } from "../encoding/bytes";
import { at } from "../encoding/lists";
import type { Random } from "../groups/random";
import { ID_SIZE } from "../log/record";
import { dealJointBatch } from "../passkeys/joint";
import { dealBatch } from "../passkeys/presignatures";
import { SPARE_GROUP_SIZE } from "./change";
import { SECRET_SIZE } from "./keyring";
import type { OwnBatch } from "./membership";
import { derive } from "./sealing";
import { PASSKEY_FIELD, subsetsOf, weightsOf } from "./seats/shamir";

export const BATCH_SIZE = 256;
const SPARES = 6;
const SPARE_SIZE = 128;

/** A log's half of a batch. */
export interface Upload {
  readonly id: string;
  readonly shares: string;
  readonly joint?: true;
}

export interface Holder {
  readonly seat: number;
  readonly logKey: string;
}

/** What one log starts with, and the device's halves of its `batches`. */
export interface Dealt {
  readonly own: OwnBatch[];
  readonly batches: Upload[];
  readonly spares: Upload[];
}

export function nameOfSet(set: readonly Holder[]): string {
  return set
    .map(({ logKey }) => logKey)
    .sort()
    .join();
}

/** `uploads` are in the order of `set`. */
export function dealOwnBatch(set: readonly Holder[], random: Random): { own: OwnBatch; uploads: Upload[] } {
  const [id, seed] = [random(ID_SIZE), random(SECRET_SIZE)];
  const own = { id: toBase64Url(id), seed: toBase64Url(seed), size: BATCH_SIZE, next: 0, usableAt: 0 };
  return {
    own: set.length > 1 ? { ...own, dealtTo: nameOfSet(set) } : own,
    uploads: uploadsOf(set, id, seed, BATCH_SIZE, random),
  };
}

/**
 * For the logs with these keys, by seat. The spares are for devices that join later, whose own batches must wait out the objection
 * period. Their seeds come from the recovery key, so the device that deals them keeps nothing.
 */
export function dealFirstBatches(
  logKeys: readonly string[],
  threshold: number,
  recoveryKey: Bytes,
  random: Random,
): Dealt[] {
  const holders = logKeys.map(
    (logKey, index) => ({ seat: index + 1, logKey, own: [], batches: [], spares: [] }) as Holder & Dealt,
  );
  const groups = Array.from({ length: SPARES }, () => random(SPARE_GROUP_SIZE));
  for (const set of subsetsOf(holders, threshold)) {
    const { own, uploads } = dealOwnBatch(set, random);
    const spares = groups.map((group) => {
      const id = concatBytes(group, random(ID_SIZE - SPARE_GROUP_SIZE));
      return uploadsOf(set, id, spareSeed(recoveryKey, id), SPARE_SIZE, random);
    });
    for (const [index, holder] of set.entries()) {
      holder.own.push({ ...own });
      holder.batches.push(at(uploads, index));
      holder.spares.push(...spares.map((spare) => at(spare, index)));
    }
  }
  return holders.map(({ own, batches, spares }) => ({ own, batches, spares }));
}

export function spareSeed(recoveryKey: Bytes, id: Bytes): Bytes {
  return derive(recoveryKey, "spare", [id]);
}

function uploadsOf(set: readonly Holder[], id: Bytes, seed: Bytes, size: number, random: Random): Upload[] {
  if (set.length === 1) return [{ id: toBase64Url(id), shares: toBase64Url(dealBatch(seed, size, random)) }];
  const weights = weightsOf(
    PASSKEY_FIELD,
    set.map(({ seat }) => seat),
  );
  return dealJointBatch(seed, size, weights, random).map((shares) => ({
    id: toBase64Url(id),
    shares: toBase64Url(shares),
    joint: true,
  }));
}
