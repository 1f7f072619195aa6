import { toBase64Url } from "../../encoding/bytes";
import { type CreateOptions, ES256, type GetOptions } from "./messages";

// These run in the page. They give undefined for what the vault cannot serve, and throw on what is malformed.

type Mediated = { readonly mediation?: string };

export function createOptionsOf(
  options: (CredentialCreationOptions & Mediated) | undefined,
): CreateOptions | undefined {
  if (!options?.publicKey || !isOrdinary(options)) return undefined;
  const { rp, user, challenge, pubKeyCredParams, excludeCredentials, authenticatorSelection } = options.publicKey;
  const algorithms = [...pubKeyCredParams];
  const takesEs256 =
    algorithms.length === 0 || algorithms.some(({ type, alg }) => isKey(type) && Number(alg) === ES256);
  if (!takesEs256 || authenticatorSelection?.authenticatorAttachment === "cross-platform") return undefined;
  return {
    type: "create",
    rpId: rp.id,
    challenge: encode(challenge),
    userVerification: authenticatorSelection?.userVerification,
    credentialIds: idsOf(excludeCredentials),
    userHandle: encode(user.id),
    username: user.name,
    displayName: user.displayName,
  };
}

export function getOptionsOf(options: CredentialRequestOptions | undefined): GetOptions | undefined {
  if (!options?.publicKey || !isOrdinary(options)) return undefined;
  const { rpId, challenge, userVerification, allowCredentials = [] } = options.publicKey;
  const credentialIds = idsOf(allowCredentials);
  // A list of only unknown types must not turn into the empty list, which allows every passkey.
  if (credentialIds.length === 0 && allowCredentials.length > 0) return undefined;
  return { type: "get", rpId, challenge: encode(challenge), userVerification, credentialIds };
}

/** A modal request for a passkey alone, which depends on no extension that the vault lacks. */
function isOrdinary(options: Mediated & { publicKey?: { extensions?: object } }): boolean {
  const otherKinds = ["password", "federated", "identity", "otp", "digital", "uiMode"];
  const extensions: Record<string, unknown> = { ...options.publicKey?.extensions };
  const largeBlob = extensions.largeBlob as { support?: string } | undefined;
  return (
    ["optional", "required"].includes(options.mediation ?? "optional") &&
    otherKinds.every((kind) => !Reflect.get(options, kind)) &&
    !extensions.prf &&
    !extensions.payment &&
    !extensions.enforceCredentialProtectionPolicy &&
    largeBlob?.support !== "required"
  );
}

const isKey = (type: string) => type === "public-key";

function idsOf(descriptors: PublicKeyCredentialDescriptor[] = []): string[] {
  return [...descriptors].filter(({ type }) => isKey(type)).map(({ id }) => encode(id));
}

function encode(source: BufferSource): string {
  // A DataView takes nothing but a buffer, whichever frame made it.
  const view = ArrayBuffer.isView(source) ? source : new DataView(source);
  return toBase64Url(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
}
