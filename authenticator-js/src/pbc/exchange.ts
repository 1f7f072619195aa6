import { type Bytes, fromBase64Url, toBase64Url } from "../encoding/bytes";
import { frame } from "../encoding/writer";
import { systemRandom } from "../groups/random";
import { wrap } from "./credential";
import { logIn } from "./login";
import { keepPossession, type Wanted } from "./possession";
import type { Entry, Owner, Store } from "./store";

/** The realm's next challenge, and the address that takes the answer. Each serves once. */
export interface Next {
  readonly realm: string;
  readonly challenge: string;
  readonly action: string;
}

interface Adoption {
  readonly owner: Owner;
  readonly subject: string;
  readonly old: Entry | undefined;
  /** If the confirming token also counts as the login at a holder-of-key site. */
  readonly wanted?: Wanted | undefined;
}

type Purpose = "login" | "check" | "confirm";

/** Has a message for the user, in their language. */
export class Refused extends Error {}

/** Keycloak answered with a page or a redirect, as it does once a login has timed out. */
export class Interrupted extends Error {}

/** A page's dealings with the realm while it holds a password, which it could not carry to another page without storing it. */
export class Exchange {
  constructor(
    public next: Next,
    private readonly store: Store,
  ) {}

  request(purpose: Purpose, subject: string): Bytes {
    return frame(["cloakroom/v1/pbc/request", purpose, this.next.realm, this.next.challenge, subject]);
  }

  token(entry: Entry, password: string, purpose: Purpose, subject: string): string {
    return toBase64Url(logIn(entry.credential, password, this.request(purpose, subject), systemRandom).token);
  }

  async send<Answer>(step: string, fields: readonly [string, string][]): Promise<Answer> {
    const body = new URLSearchParams([["step", step], ...fields]);
    const response = await fetch(this.next.action, { method: "POST", body, cache: "no-store", redirect: "manual" });
    if (!response.ok || !response.headers.get("Content-Type")?.startsWith("application/json")) throw new Interrupted();
    const answer: Answer & { next: Next; error?: string } = await response.json();
    this.next = answer.next;
    if (answer.error !== undefined) throw new Refused(answer.error);
    return answer;
  }

  /** Stores a new credential beside the old one, confirms it, and only then drops the old: a crash leaves whichever is live. */
  async adopt(
    issued: string,
    password: string,
    { owner, subject, old, wanted }: Adoption,
    fields: readonly [string, string][],
  ): Promise<Entry> {
    const credential = wrap(fromBase64Url(issued), password);
    const entry = { ...owner, realm: this.next.realm, credential, storedAt: Date.now() };
    await this.store.change({ keep: entry });
    const { token, possession } = logIn(credential, password, this.request("confirm", subject), systemRandom, wanted);
    if (wanted && possession) await keepPossession(wanted, possession);
    try {
      await this.send("confirm", [...fields, ["token", toBase64Url(token)]]);
    } catch (error) {
      if (error instanceof Refused) await this.store.change({ drop: [entry] });
      throw error;
    }
    await this.store.change({ keep: entry, drop: old ? [old] : [] });
    return entry;
  }
}
