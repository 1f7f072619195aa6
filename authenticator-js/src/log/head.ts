import { type Bytes, Malformed, toBase64Url } from "../encoding/bytes";
import type { Reader } from "../encoding/reader";
import { Writer } from "../encoding/writer";
import type { G1 } from "../groups/points";
import { isSignedBy, SIGNATURE_SIZE } from "../proof/signature";

/** The log's signed word on an account's records. With its signature kept, two that disagree convict the log. */
export interface Head {
  readonly size: number;
  readonly root: string;
  readonly time: number;
  readonly signature: string;
}

export function readHead(reader: Reader, logKey: G1, account: Bytes): Head {
  const [size, root, time, signature] = [reader.u64(), reader.raw(32), reader.u64(), reader.raw(SIGNATURE_SIZE)];
  const message = [account, new Writer().u64(size).bytes(), root, new Writer().u64(time).bytes()];
  if (!isSignedBy(logKey, "cloakroom/v1/log/head", message, signature)) {
    throw new Malformed("The head is not signed by the log's key");
  }
  if (size === 0) throw new Malformed("The head has no record");
  return { size, root: toBase64Url(root), time, signature: toBase64Url(signature) };
}
