import type { Bytes } from "../encoding/bytes";
import { Malformed, toBase64Url } from "../encoding/bytes";
import { G1 } from "../groups/points";
import type { Scalar } from "../groups/scalar";
import { openSite } from "./sealed-site";
import type { SignOnContent } from "./trail-record";
import { archiveBase } from "./visit";

/** Why a record names no site: it was sealed for a secret that the reader lacks, or holds nothing that a site accepts. */
export type Unopened = "otherSecret" | "garbled";

/** Opens a user's records with any of their secrets, present or former. */
export class Archive {
  private readonly secrets: Map<string, Scalar>;

  constructor(realm: Bytes, secrets: readonly Scalar[]) {
    const base = archiveBase(realm);
    this.secrets = new Map(secrets.map((secret) => [toBase64Url(base.powBlinded(secret).encode()), secret]));
  }

  async open({ archiveKey, first, second, site }: SignOnContent): Promise<{ origin: string } | Unopened> {
    const secret = this.secrets.get(toBase64Url(archiveKey));
    if (!secret) return "otherSecret";
    try {
      const origin = await openSite(G1.decode(second).over(G1.decode(first).powBlinded(secret)), site);
      return origin ? { origin } : "garbled";
    } catch (error) {
      if (error instanceof Malformed) return "garbled";
      throw error;
    }
  }
}
