import { type Bytes, toBase64Url } from "../encoding/bytes";
import { digest } from "../encoding/digest";
import type { JsonFields } from "../encoding/json";
import { type Committee, digestOf, parseCommittee } from "../escrow/committee";
import { G1 } from "../groups/points";
import type { Auditors } from "./reports";

const REALM_SIZE = 16;

/** The auditors that the user was shown and agreed to, as the journal keeps them. */
export interface Consent extends Auditors {
  readonly realm: string;
  readonly key: string;
}

export function consentTo(realm: Bytes, committee: Committee): Consent {
  return {
    ...committee,
    id: toBase64Url(digest("cloakroom/v1/audit/consent", realm, digestOf(committee))),
    realm: toBase64Url(realm),
    key: toBase64Url(G1.decode(committee.key).encode()),
  };
}

export function readConsent(fields: JsonFields): Consent {
  return consentTo(fields.bytes("realm", REALM_SIZE), parseCommittee(fields));
}

export function auditorsIn({ id, name, threshold, members }: Consent): Auditors {
  return { id, name, threshold, members };
}

export function describeAuditors({ name, threshold, members }: Auditors): string {
  return `${name} (any ${threshold} of ${members.join(", ")})`;
}
