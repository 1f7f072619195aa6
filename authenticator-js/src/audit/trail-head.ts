import { type Bytes, Malformed, toBase64Url } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { Reader } from "../encoding/reader";
import { G1 } from "../groups/points";
import { type Head, isSigned } from "../log/head";
import { SIGNATURE_SIZE } from "../proof/signature";

/** Whose trail, at which log. */
export interface Trail {
  readonly logKey: Bytes;
  readonly realm: Bytes;
  readonly owner: Bytes;
}

/** Unlike a vault's, a trail may be empty. */
export function decodeTrailHead(bytes: Bytes, { logKey, realm, owner }: Trail): Head {
  const head = Reader.whole(bytes, (reader) => ({
    size: reader.u64(),
    root: toBase64Url(reader.raw(32)),
    time: reader.u64(),
    signature: toBase64Url(reader.raw(SIGNATURE_SIZE)),
  }));
  if (!isSigned(head, G1.decode(logKey), digest("cloakroom/v1/audit/trail", realm, owner))) {
    throw new Malformed("The head is not signed by the log's key for this trail");
  }
  return head;
}
