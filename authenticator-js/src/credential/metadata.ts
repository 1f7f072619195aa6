import { createLocalJWKSet, errors, type JSONWebKeySet, jwtVerify } from "jose";
import { type Bytes, Malformed } from "../encoding/bytes";
import { REALM_SIZE } from "../encoding/identifiers";
import { JsonFields } from "../encoding/json";
import { at } from "../encoding/lists";
import { plainText } from "../encoding/plain-text";
import { MOST_COMMITTEES, parseCommittee } from "../escrow/committee";
import { parseAuditTerms } from "../receipt/terms";
import { OutOfTime } from "./expiry";
import { type PublishedKey, parsePublishedKey } from "./issuer-key";
import { parseServices } from "./service";

export interface Metadata {
  readonly realm: Bytes;
  readonly name: string;
  /** The key under which new credentials are signed. */
  readonly signingKey: PublishedKey;
}

/** Throws `OutOfTime` if the metadata has expired, and `Malformed` at any other fault. */
export async function verifyMetadata(jwt: string, jwks: unknown, issuer: string, now: number): Promise<Metadata> {
  const json = JsonFields.versioned(await verifiedClaims(jwt, jwks, issuer, now));
  const realm = json.bytes("realm", REALM_SIZE);
  const terms = {
    revocable: json.flag("revocation"),
    committees: json.objects("committees", 0, MOST_COMMITTEES).map(parseCommittee),
    services: parseServices(json),
    audit: json.has("audit") ? parseAuditTerms(json.object("audit")) : undefined,
  };
  const keys = json.objects("keys", 1, 2).map((key) => parsePublishedKey(key, realm, terms));
  return { realm, name: plainText(json.text("name")), signingKey: at(keys, 0) };
}

async function verifiedClaims(jwt: string, jwks: unknown, issuer: string, now: number): Promise<unknown> {
  try {
    const { payload } = await jwtVerify(jwt, createLocalJWKSet(jwks as JSONWebKeySet), {
      algorithms: ["RS256"],
      typ: "cloakroom-metadata+jwt",
      issuer,
      requiredClaims: ["exp"],
      currentDate: new Date(now * 1000),
    });
    return payload;
  } catch (cause) {
    if (cause instanceof errors.JWTExpired) throw new OutOfTime("The metadata has expired", { cause });
    throw new Malformed("The metadata is not a valid JWT of this issuer", { cause });
  }
}
