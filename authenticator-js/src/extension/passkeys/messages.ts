// What passes between a page, the bridge in its frame, the worker and the prompt. Bytes are base64url.

/** DOM events between the page's script and the bridge. Their detail is JSON text. */
export const TO_BRIDGE = "cloakroom-vault-request";
export const TO_PAGE = "cloakroom-vault-outcome";

interface Asked {
  readonly rpId: string | undefined;
  readonly challenge: string;
  readonly userVerification: string | undefined;
  /** To exclude when creating, and to allow when logging in. */
  readonly credentialIds: readonly string[];
}

export interface CreateOptions extends Asked {
  readonly type: "create";
  readonly userHandle: string;
  readonly username: string;
  readonly displayName: string;
}

export interface GetOptions extends Asked {
  readonly type: "get";
}

/** As a page words them. Nothing in them is trusted. */
export type Options = CreateOptions | GetOptions;

interface Answered {
  readonly id: string;
  readonly clientDataJSON: string;
  readonly authenticatorData: string;
}

export interface Created extends Answered {
  readonly kind: "created";
  readonly attestationObject: string;
  readonly publicKey: string;
}

export interface Signed extends Answered {
  readonly kind: "signed";
  readonly signature: string;
  readonly userHandle: string;
}

export type Outcome =
  | Created
  | Signed
  /** The browser's own authenticator takes the request. */
  | { readonly kind: "browser" }
  | { readonly kind: "error"; readonly name: "NotAllowedError" | "InvalidStateError" };

export const TO_BROWSER: Outcome = { kind: "browser" };
/** The one answer to a refusal, a closed window and a missing passkey, so that a page cannot tell them apart. */
export const NOT_ALLOWED: Outcome = { kind: "error", name: "NotAllowedError" };

export const ES256 = -7;
