import { toBase64Url } from "../encoding/bytes";
import { at } from "../encoding/lists";
import { systemRandom } from "../groups/random";
import { entriesFor } from "./entries";
import { Exchange, type Next, Refused } from "./exchange";
import { logIn } from "./login";
import { element, fieldsOf, message, onSubmit, pointFormsAt, submit } from "./page";
import { keepPossession, type Wanted } from "./possession";
import { type Entry, type Owner, Store, uidOf } from "./store";

interface Settings {
  readonly next: Next;
  /** Null where the user types their name. */
  readonly subject: string | null;
  readonly activeKey: string | null;
  readonly hasAlternative: boolean;
  readonly wanted: Wanted | null;
}

interface Checked {
  readonly owner: Owner;
  readonly live: string;
  /** If the live credential is under an older key. */
  readonly issued?: string;
}

export async function startLogin(form: HTMLFormElement, settings: Settings): Promise<void> {
  // A browser that refuses storage has no credential either.
  const store = await Store.open().catch(() => undefined);
  const entries = (await store?.entriesOf(settings.next.realm)) ?? [];
  if (store && (settings.subject === null ? entries : entriesFor(entries, settings.subject)).length > 0) {
    new LoginPage(form, settings, store).start(entries);
  } else if (settings.hasAlternative) {
    submit(form, settings.next.action, { step: "absent" });
  } else {
    form.hidden = true;
    element("cloakroom-absent").hidden = false;
  }
}

class LoginPage {
  private readonly exchange: Exchange;

  constructor(
    private readonly form: HTMLFormElement,
    private readonly settings: Settings,
    private readonly store: Store,
  ) {
    this.exchange = new Exchange(settings.next, store);
  }

  start(entries: readonly Entry[]): void {
    const hint = element("cloakroom-hint");
    if (this.settings.subject === null) {
      element("username").addEventListener("change", () => {
        if (entriesFor(entries, this.subject()).length === 0) hint.hidden = false;
      });
    }
    onSubmit(this.form, async () => {
      try {
        await this.logIn(element("password").value);
      } catch (error) {
        if (error instanceof Refused) hint.hidden = false;
        throw error;
      } finally {
        pointFormsAt(this.exchange.next.action);
      }
    });
  }

  private subject(): string {
    return this.settings.subject ?? element("username").value;
  }

  private async logIn(password: string): Promise<void> {
    const [subject, fields] = [this.subject(), fieldsOf(this.form)];
    if (subject.trim() === "") throw new Refused(message(this.form, "noName"));
    if (password === "") throw new Refused(message(this.form, "noPassword"));
    const entry = await this.liveEntry(subject, password, fields);
    const wanted = this.settings.wanted ?? undefined;
    const request = this.exchange.request("login", subject);
    const { token, possession } = logIn(entry.credential, password, request, systemRandom, wanted);
    if (wanted && possession) await keepPossession(wanted, possession);
    submit(this.form, this.exchange.next.action, { step: "login", token: toBase64Url(token) });
  }

  /** Asks the realm only if the name is new here, an answer was once lost, or the key has changed. */
  private async liveEntry(subject: string, password: string, fields: [string, string][]): Promise<Entry> {
    const entries = await this.store.entriesOf(this.settings.next.realm);
    const named = entriesFor(entries, subject);
    const [only] = named;
    const { activeKey } = this.settings;
    if (only && named.length === 1 && (activeKey === null || activeKey === toBase64Url(only.credential.keyId))) {
      return only;
    }
    // The user may have been renamed. If not, the realm answers as it does to a wrong password.
    const candidates = only ? named : entriesFor(entries, at(entries, 0).account);
    const tokens = candidates.map((entry): [string, string] => [
      "token",
      this.exchange.token(entry, password, "check", subject),
    ]);
    const { owner, live, issued } = await this.exchange.send<Checked>("check", [...fields, ...tokens]);
    const old = { ...at(candidates, candidates.map(uidOf).indexOf(live)), ...owner };
    await this.store.change({ keep: old, drop: candidates.filter((entry) => uidOf(entry) !== live) });
    return issued === undefined ? old : this.exchange.adopt(issued, password, { owner, subject, old }, fields);
  }
}
