import { digest } from "../../src/encoding/digest";
import { Reader } from "../../src/encoding/reader";
import { Writer } from "../../src/encoding/writer";
import { G1 } from "../../src/groups/points";
import { Scalar } from "../../src/groups/scalar";
import { addStream } from "../../src/ot/aes";
import { pointOf } from "../../src/passwords/ids";
import { planFor } from "../../src/totp/circuit";
import { Garbler } from "./garbler";

/** The log's side of one preparation. Call `next(message)` for each of the four steps, and then give it to `answerCodeLogin`. */
export function beginPreparation(suite, context, random, cheat) {
  return new Garbler(planFor(suite), context, random, cheat);
}

/** It skips the record's proof, which only the real log verifies. */
export function readCodeLogin(login) {
  return Reader.whole(login, (reader) => {
    const time = reader.u64();
    const ids = Array.from({ length: reader.u32() }, () => reader.raw(16));
    reader.raw(32);
    const [indexBits, record] = [reader.u8(), reader.raw(96)];
    reader.raw(336 * indexBits + 32);
    return { time, ids, record, masked: reader.blob() };
  });
}

/** `shareOf(id)` is undefined for an id that the log does not know. */
export async function answerCodeLogin(preparation, { time, ids, record, masked }, shareOf, random) {
  const k = Scalar.random(random);
  const answer = new Writer().elements(G1.generator.pow(k), G1.decode(record.subarray(48)).pow(k));
  answer.raw(preparation.release(new Writer().u64(time).bytes().reverse()));
  for (const id of ids) {
    const share = shareOf(id);
    answer.flag(!!share);
    const key = digest("cloakroom/v1/totp/row", pointOf(id).pow(k).encode());
    if (share) answer.raw(await addStream(key, preparation.input(masked, share)));
  }
  return answer.bytes();
}
