import { type Bytes, toBase64Url } from "../encoding/bytes";
import type { SiteChallenge } from "./login";

/** `Possession.Wanted`, as a page gets it. */
export interface Wanted extends SiteChallenge {
  readonly destination: string;
}

/**
 * Takes a login's proof of possession, which must never reach Keycloak. A page awaits this before it sends the token, so a
 * mistyped password leads here too, and the next try's proof replaces this one.
 */
export async function keepPossession({ challenge, destination }: Wanted, possession: Bytes): Promise<void> {
  // Session storage outlasts the login's later pages, and stays in this tab. Keycloak's `PresentPage` takes it from there.
  sessionStorage.setItem(
    "cloakroom.possession",
    JSON.stringify({ challenge, destination, possession: toBase64Url(possession) }),
  );
}
