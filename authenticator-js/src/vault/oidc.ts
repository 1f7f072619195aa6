import * as oauth from "oauth4webapi";
import { isSecureBase } from "../log/address";
import { VaultFailure } from "./failure";
import type { PinnedLog } from "./pinned-log";
import type { VaultPorts } from "./ports";

const TIMEOUT_MILLIS = 30_000;

/** An ID token from a login that ignores Keycloak's session. Its nonce makes it useless to any other device, and at any other log. */
export async function freshIdToken(ports: VaultPorts, log: PinnedLog, device: string): Promise<string> {
  const client = { client_id: log.clientId };
  const options = () => ({
    [oauth.customFetch]: (url: string, init: object) => ports.fetch(url, { ...init, credentials: "omit" }),
    // `isSecureBase` allows plain HTTP on loopback alone.
    [oauth.allowInsecureRequests]: true,
    signal: AbortSignal.timeout(TIMEOUT_MILLIS),
  });
  try {
    const issuer = new URL(log.issuer);
    const server = await oauth.processDiscoveryResponse(issuer, await oauth.discoveryRequest(issuer, options()));
    const { authorization_endpoint: page = "", token_endpoint: tokens = "" } = server;
    if (![page, tokens].every(isSecureBase)) throw new Error("its endpoints are not HTTPS addresses");
    const [state, verifier] = [oauth.generateRandomState(), oauth.generateRandomCodeVerifier()];
    const nonce = `${device}.${log.logKey}.${oauth.generateRandomNonce()}`;
    const redirectUri = await ports.browser.redirectUri();
    const query = new URLSearchParams({
      ...client,
      redirect_uri: redirectUri,
      response_type: "code",
      scope: "openid",
      prompt: "login",
      max_age: "0",
      state,
      nonce,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    });
    const back = oauth.validateAuthResponse(
      server,
      client,
      new URL(await ports.browser.visit(`${page}?${query}`, log.url)),
      state,
    );
    const response = await oauth.authorizationCodeGrantRequest(
      server,
      client,
      oauth.None(),
      back,
      redirectUri,
      verifier,
      options(),
    );
    const checks = { expectedNonce: nonce, requireIdToken: true };
    return (await oauth.processAuthorizationCodeResponse(server, client, response, checks)).id_token as string;
  } catch (cause) {
    if (cause instanceof VaultFailure) throw cause;
    throw new VaultFailure("login-failed", `The login at ${log.issuer} failed: ${reasonOf(cause)}`, { cause });
  }
}

function reasonOf(error: unknown): string {
  if (error instanceof oauth.AuthorizationResponseError || error instanceof oauth.ResponseBodyError) {
    return error.error_description ?? error.error;
  }
  return error instanceof Error ? error.message : String(error);
}
