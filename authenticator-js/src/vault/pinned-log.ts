import { Malformed, toBase64Url } from "../encoding/bytes";
import { G1 } from "../groups/points";
import { MAX_URL, readCount } from "../log/account";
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
  readonly objectionSeconds: number;
}

/** The one way in which the vault writes a log's address. */
export function addressOf(typed: string): string {
  const address = typed.includes("://") ? typed.trim() : `https://${typed.trim()}`;
  requireInput(
    isSecureBase(address),
    "The log's address must start with https://, unless the log runs on this machine.",
  );
  const url = new URL(address).href.replace(/\/+$/, "");
  requireInput(url.length <= MAX_URL, `A log's address has up to ${MAX_URL} characters.`);
  return url;
}

export async function describeLog(ports: VaultPorts, typed: string, cancelled?: AbortSignal): Promise<PinnedLog> {
  const url = addressOf(typed);
  const fields = fieldsOf(await send(ports.fetch, url, get("/log"), undefined, cancelled));
  const issuer = fields.text("issuer");
  if (!isSecureBase(issuer)) throw new Malformed("The log's issuer is not an HTTPS address");
  return {
    url,
    logKey: toBase64Url(G1.decode(fields.bytes("key")).encode()),
    issuer,
    clientId: fields.text("clientId"),
    objectionSeconds: readCount(fields, "objectionSeconds"),
  };
}
