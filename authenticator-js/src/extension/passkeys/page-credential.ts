import { fromBase64Url } from "../../encoding/bytes";
import { type Created, ES256, type Signed } from "./messages";

const buffer = (encoded: string) => fromBase64Url(encoded).buffer;

/** What `navigator.credentials` resolves to. `extensions` are the client extension results. */
export function credentialOf(answer: Created | Signed, extensions: object): PublicKeyCredential {
  const { kind: _, id, ...fields } = answer;
  const shared = { id, type: "public-key", authenticatorAttachment: "platform" };
  const extras = () => (answer.kind === "created" ? { transports: ["internal"], publicKeyAlgorithm: ES256 } : {});
  return instanceOf(PublicKeyCredential, {
    ...shared,
    rawId: buffer(id),
    response: answer.kind === "created" ? attestationOf(answer) : assertionOf(answer),
    getClientExtensionResults: () => structuredClone(extensions),
    toJSON: () => ({
      ...shared,
      rawId: id,
      response: { ...fields, ...extras() },
      clientExtensionResults: structuredClone(extensions),
    }),
  });
}

function attestationOf(answer: Created): AuthenticatorAttestationResponse {
  return instanceOf(AuthenticatorAttestationResponse, {
    clientDataJSON: buffer(answer.clientDataJSON),
    attestationObject: buffer(answer.attestationObject),
    getAuthenticatorData: () => buffer(answer.authenticatorData),
    getPublicKey: () => buffer(answer.publicKey),
    getPublicKeyAlgorithm: () => ES256,
    getTransports: () => ["internal"],
  });
}

function assertionOf(answer: Signed): AuthenticatorAssertionResponse {
  return instanceOf(AuthenticatorAssertionResponse, {
    clientDataJSON: buffer(answer.clientDataJSON),
    authenticatorData: buffer(answer.authenticatorData),
    signature: buffer(answer.signature),
    userHandle: buffer(answer.userHandle),
  });
}

/** The prototype's own accessors throw for an object that the browser did not make, so `members` shadows each one. */
function instanceOf<T extends object>(type: { prototype: T }, members: Record<keyof T, unknown>): T {
  return Object.create(type.prototype, Object.getOwnPropertyDescriptors(members));
}
