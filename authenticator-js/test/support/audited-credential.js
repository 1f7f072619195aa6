import { issuance, metadata, now } from "../../../vectors/audit.json";
import { checkIssuance, requestIssuance } from "../../src/credential/issuance";
import { checkIssuerKey } from "../../src/credential/issuer-key";
import { verifyMetadata } from "../../src/credential/metadata";
import { fromBase64Url } from "../../src/encoding/bytes";
import { Scalar } from "../../src/groups/scalar";
import { seededRandom } from "./fixtures";
import { JWKS, signJwt } from "./keycloak";

const scalar = (text) => Scalar.decode(fromBase64Url(text));

/** The credential of the audit vectors, in a realm with these terms. */
export async function credentialUnder(audit) {
  const { realm, signingKey } = await verifyMetadata(await signJwt({ ...metadata, audit }), JWKS, metadata.iss, now);
  const pending = requestIssuance(
    {
      key: checkIssuerKey(signingKey),
      holder: { realm, id: scalar(issuance.holder) },
      secrets: { user: scalar(issuance.userSecret), device: scalar(issuance.deviceSecret) },
      backup: fromBase64Url(issuance.backup),
    },
    seededRandom(issuance.walletSeed),
  );
  return checkIssuance(pending, fromBase64Url(issuance.response), now);
}
