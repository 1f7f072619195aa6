import { type Bytes, Malformed } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { at } from "../encoding/lists";
import { Reader } from "../encoding/reader";
import { frame, Writer } from "../encoding/writer";
import { evaluate, inputBytes, releaseBytes } from "../garbling/evaluation";
import { G1 } from "../groups/points";
import type { Random } from "../groups/random";
import type { Scalar } from "../groups/scalar";
import { addStream } from "../ot/aes";
import { wordsOf, xor } from "../ot/blocks";
import type { IdList } from "../passwords/ids";
import { proveRecord } from "../passwords/login";
import { readPrepared } from "./preparation";

export interface CodeLoginInput {
  /** Never used before, even in a request that failed: two requests from one give the log the sum of their secrets. */
  readonly prepared: Bytes;
  readonly list: IdList;
  readonly id: Bytes;
  /** The vault's, with every shift applied. */
  readonly share: Bytes;
  readonly archiveSecret: Scalar;
  /** In seconds. */
  readonly time: number;
  /** What the log will verify the request against. */
  readonly context: Bytes;
}

export interface CodeLogin {
  readonly request: Bytes;
  /** What the log stores. It opens as a password's does. */
  readonly record: Bytes;
  /**
   * The code's 31 bits. Throws `Malformed` if the log has cheated, or has no share for the id. It can bring
   * that about for one id alone, so whatever the log sees afterwards must not depend on the outcome.
   */
  finish(answer: Bytes): Promise<number>;
}

/** Asks for one code, in a way that hides its entry from the log and records it for the user. */
export function startCodeLogin(input: CodeLoginInput, random: Random): CodeLogin {
  const { list } = input;
  const { plan, garbled } = readPrepared(input.prepared);
  const masked = xor(garbled.inputMask, input.share);
  const time = new Writer().u64(input.time).bytes();
  const context = frame([input.context, time, masked]);
  const { index, proof, record, unblind } = proveRecord({ ...input, context }, random);
  return {
    request: new Writer().raw(time).raw(list.encode()).raw(proof).blob(masked).bytes(),
    record,
    async finish(answer) {
      const { key, blinded, release, rows } = Reader.whole(answer, (reader) => ({
        key: reader.element(G1),
        blinded: reader.element(G1),
        release: reader.raw(releaseBytes(plan)),
        // A missing row fails as a spoiled one does, and takes as long.
        rows: list.ids.map(() => (reader.flag() ? reader.raw(inputBytes(plan)) : new Uint8Array(inputBytes(plan)))),
      }));
      const value = unblind(blinded, key);
      const labels = await addStream(digest("cloakroom/v1/totp/row", value.encode()), at(rows, index));
      const output = wordsOf(evaluate(plan, garbled, labels, time.slice().reverse(), release))[0] as number;
      // The highest bit says that the two shares still add up to what was registered.
      if (output >= 0) throw new Malformed("The log's share of the key is not the one that it was given");
      return output & 0x7fffffff;
    },
  };
}
