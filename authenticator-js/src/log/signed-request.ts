import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { type Bytes, toBase64Url } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import { Writer } from "../encoding/writer";
import type { G1 } from "../groups/points";
import type { Random } from "../groups/random";
import type { Scalar } from "../groups/scalar";
import { sign } from "../proof/signature";
import type { LogRequest } from "./transport";

const LABEL = "cloakroom/v1/log/request";

export interface Signer {
  readonly logKey: G1;
  readonly account: Bytes;
  readonly device: Bytes;
  readonly secret: Scalar;
  readonly key: G1;
}

/** `id` is what the request's record will hold, so a device can tell its own records from a copy's. */
export function signRequest(
  { method, path, body }: LogRequest,
  signer: Signer,
  time: number,
  random: Random,
): { id: string; authorization: string } {
  const claim = Writer.versioned().raw(signer.account).raw(signer.device).u64(time).raw(random(16)).bytes();
  const id = digest(LABEL, signer.logKey.encode(), claim, method, path, sha256(body?.bytes ?? new Uint8Array()));
  const signature = sign(signer.secret, signer.key, LABEL, [id], random);
  return { id: toBase64Url(id), authorization: `Cloakroom ${toBase64Url(concatBytes(claim, signature))}` };
}
