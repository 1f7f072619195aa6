import { type Bytes, fromBase64Url, Malformed, toBase64Url } from "../encoding/bytes";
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
  const head = {
    size: reader.u64(),
    root: toBase64Url(reader.raw(32)),
    time: reader.u64(),
    signature: toBase64Url(reader.raw(SIGNATURE_SIZE)),
  };
  if (!isSigned(head, logKey, account)) throw new Malformed("The head is not signed by the log's key");
  if (head.size === 0) throw new Malformed("The head has no record");
  return head;
}

export function isSigned({ size, root, time, signature }: Head, logKey: G1, account: Bytes): boolean {
  const message = [account, new Writer().u64(size).bytes(), fromBase64Url(root), new Writer().u64(time).bytes()];
  return isSignedBy(logKey, "cloakroom/v1/log/head", message, fromBase64Url(signature));
}
