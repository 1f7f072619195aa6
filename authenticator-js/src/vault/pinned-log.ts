import { Malformed, toBase64Url } from "../encoding/bytes";
import { G1 } from "../groups/points";
import { isSecureBase } from "../log/address";
import { fieldsOf, get, send } from "../log/transport";
import { requireInput } from "./entries";
import type { VaultPorts } from "./ports";

/** What a log said of itself at enrolment. Kept, so that it cannot later send the user to another login page. */
export interface PinnedLog {
  readonly url: string;
  readonly logKey: string;
  readonly issuer: string;
  readonly clientId: string;
}

export async function describeLog(ports: VaultPorts, typed: string): Promise<PinnedLog> {
  const address = typed.includes("://") ? typed.trim() : `https://${typed.trim()}`;
  requireInput(
    isSecureBase(address),
    "The log's address must start with https://, unless the log runs on this machine.",
  );
  const url = new URL(address).href.replace(/\/+$/, "");
  const fields = fieldsOf(await send(ports.fetch, url, get("/log")));
  const issuer = fields.text("issuer");
  if (!isSecureBase(issuer)) throw new Malformed("The log's issuer is not an HTTPS address");
  return {
    url,
    logKey: toBase64Url(G1.decode(fields.bytes("key")).encode()),
    issuer,
    clientId: fields.text("clientId"),
  };
}
