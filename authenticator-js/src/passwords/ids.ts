import { sha256 } from "@noble/hashes/sha2.js";
import { type Bytes, equalBytes, Malformed, toBase64Url } from "../encoding/bytes";
import { areDistinct } from "../encoding/lists";
import { frame, Writer } from "../encoding/writer";
import { hashToPoint } from "../groups/hashes";
import type { G1 } from "../groups/points";

export const ID_SIZE = 16;
export const MAX_IDS = 8192;

/** `H(id)`. To keep it, use `toStored` and `G1.fromStored`, which is far cheaper than hashing again. */
export function pointOf(id: Bytes): G1 {
  return hashToPoint("PASSWORD-ID", [id]);
}

/** The ids of a user's passwords. A login proves that it is for one of them. */
export class IdList {
  readonly ids: readonly Bytes[];
  readonly digest: Bytes;
  private knownPoints: readonly G1[] | undefined;

  /** Throws `Malformed` unless these are 1 to 8,192 distinct ids. `points`, if kept from earlier, must be theirs. */
  constructor(ids: readonly Bytes[], points?: readonly G1[]) {
    if (ids.length < 1 || ids.length > MAX_IDS) throw new Malformed(`A list must hold 1 to ${MAX_IDS} ids`);
    if (ids.some((id) => id.length !== ID_SIZE)) throw new Malformed(`An id must have ${ID_SIZE} bytes`);
    // A record of an id that two sites share would not say which of them was used.
    if (!areDistinct(ids.map(toBase64Url))) throw new Malformed("A list holds an id twice");
    if (points && points.length !== ids.length) throw new RangeError("A list needs one point for each id");
    this.ids = [...ids];
    this.knownPoints = points && [...points];
    this.digest = sha256(frame(["cloakroom/v1/password-list", this.encode()]));
  }

  /** Hashed on first use. */
  get points(): readonly G1[] {
    this.knownPoints ??= this.ids.map(pointOf);
    return this.knownPoints;
  }

  /** The id's position, or −1. It looks at every id, so that its time does not give the position away. */
  indexOf(id: Bytes): number {
    return this.ids.reduce((sum, other, index) => sum + Number(equalBytes(other, id)) * (index + 1), -1);
  }

  encode(): Bytes {
    return this.ids.reduce((writer, id) => writer.raw(id), new Writer().u32(this.ids.length)).bytes();
  }
}
