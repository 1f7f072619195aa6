import type { Bytes } from "../encoding/bytes";
import { at } from "../encoding/lists";
import { Reader } from "../encoding/reader";
import { Writer } from "../encoding/writer";
import { G1 } from "../groups/points";
import type { Random } from "../groups/random";
import { Scalar } from "../groups/scalar";
import { readPowers } from "./evaluations";
import type { IdList } from "./ids";
import { proveOneOfMany } from "./one-of-many";

export interface PasswordLoginInput {
  readonly list: IdList;
  readonly id: Bytes;
  readonly archiveSecret: Scalar;
  /** The pinned `g^k`. */
  readonly logKey: G1;
  /** Whatever else the proof must be bound to. The log verifies against its own copy. */
  readonly context: Bytes;
}

/** A record, and the randomness that further proofs about it take. */
export interface RecordOpening {
  readonly archiveKey: G1;
  readonly c1: G1;
  readonly c2: G1;
  readonly r: Scalar;
}

export interface PasswordLogin {
  readonly request: Bytes;
  /** What the log stores. */
  readonly record: Bytes;
  readonly opening: RecordOpening;
  /** `H(id)^k`. Throws `Malformed` unless the answer is proved for this request under the pinned key. */
  finish(answer: Bytes): G1;
}

/** Asks for the value of one id, in a way that hides which from the log and records it for the user. */
export function startPasswordLogin(input: PasswordLoginInput, random: Random): PasswordLogin {
  const { proof, record, opening, unblind } = proveRecord(input, random);
  return {
    request: proof,
    record,
    opening,
    finish(answer) {
      const { logKey } = input;
      return unblind(at(readPowers("cloakroom/v1/password-answer", answer, [opening.c2], logKey), 0), logKey);
    },
  };
}

/** Encrypts one of the list's ids to the archive key, and proves that it is one. */
export function proveRecord({ list, id, archiveSecret, context }: Omit<PasswordLoginInput, "logKey">, random: Random) {
  const index = list.indexOf(id);
  if (index < 0) throw new RangeError("The id is not in the list");
  const archiveKey = G1.generator.powBlinded(archiveSecret);
  const r = Scalar.random(random);
  const [c1, c2] = [G1.generator.pow(r), at(list.points, index).times(archiveKey.pow(r))];
  return {
    index,
    proof: proveOneOfMany({ list, archiveKey, c1, c2, context }, { index, r }, random),
    record: new Writer().elements(c1, c2).bytes(),
    opening: { archiveKey, c1, c2, r },
    /** `H(id)^k`, from `c2^k` and `g^k`. */
    unblind: (blinded: G1, key: G1): G1 => blinded.over(key.powBlinded(archiveSecret.times(r))),
  };
}

/** The `H(id)` that a record holds. Throws `Malformed` if it is not two points. */
export function openRecord(archiveSecret: Scalar, record: Bytes): G1 {
  const [c1, c2] = Reader.whole(record, (reader) => [reader.element(G1), reader.element(G1)] as const);
  return c2.over(c1.powBlinded(archiveSecret));
}
