import { announceAuthenticator, wrapCredentials } from "../passkeys/page-wrapper";

if (isSecureContext && navigator.credentials) {
  wrapCredentials(navigator.credentials, window);
  announceAuthenticator(PublicKeyCredential);
}
