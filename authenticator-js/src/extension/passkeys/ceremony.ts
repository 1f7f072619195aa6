import { sha256 } from "@noble/hashes/sha2.js";
import { fromBase64Url, toBase64Url } from "../../encoding/bytes";
import type { Entry, PasskeyEntry } from "../../vault/entries";
import type { Vault } from "../../vault/vault";
import type { Created, CreateOptions, Signed } from "./messages";
import type { PasskeyRequest } from "./request";

/** The passkeys that can answer a login, or that a registration excludes. Newest first. */
export function matching(entries: readonly Entry[], { rpId, options }: PasskeyRequest): PasskeyEntry[] {
  const takesAny = options.type === "get" && options.credentialIds.length === 0;
  return entries
    .filter((entry) => entry.kind === "passkey")
    .filter((entry) => !entry.removed && entry.rpId === rpId && (takesAny || options.credentialIds.includes(entry.id)))
    .sort((left, right) => right.createdAt - left.createdAt);
}

export async function create(
  vault: Vault,
  { rpId, clientDataJSON }: PasskeyRequest,
  { userHandle, username, displayName }: CreateOptions,
  userVerified: boolean,
): Promise<Created> {
  const made = await vault.createPasskey({
    rpId,
    userHandle: fromBase64Url(userHandle),
    username,
    displayName,
    userVerified,
  });
  return {
    kind: "created",
    id: made.entry.id,
    clientDataJSON,
    authenticatorData: toBase64Url(made.authenticatorData),
    attestationObject: toBase64Url(made.attestationObject),
    publicKey: toBase64Url(made.publicKey),
  };
}

export async function sign(
  vault: Vault,
  { clientDataJSON }: PasskeyRequest,
  { id, userHandle }: PasskeyEntry,
  userVerified: boolean,
): Promise<Signed> {
  const clientDataHash = sha256(fromBase64Url(clientDataJSON));
  const { authenticatorData, signature } = await vault.signWithPasskey(id, { clientDataHash, userVerified });
  return {
    kind: "signed",
    id,
    clientDataJSON,
    authenticatorData: toBase64Url(authenticatorData),
    signature: toBase64Url(signature),
    userHandle,
  };
}
