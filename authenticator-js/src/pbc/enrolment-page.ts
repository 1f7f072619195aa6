import { Exchange, type Next, Refused } from "./exchange";
import { element, fieldsOf, message, onSubmit, pointFormsAt, showError, submit } from "./page";
import { brokenRules, type Rule } from "./policy";
import type { Wanted } from "./possession";
import { type Entry, type Owner, Store, uidOf } from "./store";

interface Settings {
  readonly next: Next;
  readonly owner: Owner;
  /** The user's live credentials. */
  readonly devices: readonly { readonly uid: string; readonly label: string }[];
  readonly policy: readonly Rule[];
  readonly wanted: Wanted | null;
}

export async function startEnrolment(form: HTMLFormElement, settings: Settings): Promise<void> {
  const { next, owner, devices, policy } = settings;
  const store = await Store.open().catch(() => undefined);
  if (!store) return showError(message(form, "noStorage"));
  const exchange = new Exchange(next, store);
  const own = (await store.entriesOf(next.realm)).filter((entry) => entry.account === owner.account);
  const deviceOf = (entry: Entry) => devices.find(({ uid }) => uid === uidOf(entry));
  const old = own.find(deviceOf);
  const device = old && deviceOf(old);
  if (device) {
    element("cloakroom-label").value = device.label;
    element("cloakroom-title").textContent = message(form, "changeTitle");
  }
  element("cloakroom-others").hidden = devices.every((other) => other === device);

  onSubmit(form, async () => {
    const password = chosenPassword(form, policy);
    try {
      const { issued } = await exchange.send<{ issued: string }>("issue", [["replaces", device?.uid ?? ""]]);
      const adoption = { owner, subject: owner.account, old, wanted: settings.wanted ?? undefined };
      await exchange.adopt(issued, password, adoption, fieldsOf(form));
    } finally {
      pointFormsAt(exchange.next.action);
    }
    await store.change({ drop: own });
    submit(form, exchange.next.action, { step: "finish" });
  });
}

function chosenPassword(form: HTMLFormElement, policy: readonly Rule[]): string {
  const password = element("password-new").value;
  if (password.trim() === "") throw new Refused(message(form, "noPassword"));
  if (password.normalize("NFKC") !== element("password-confirm").value.normalize("NFKC")) {
    throw new Refused(message(form, "mismatch"));
  }
  let broken: Rule[];
  try {
    broken = brokenRules(policy, password);
  } catch (cause) {
    throw new Refused(message(form, "badPolicy"), { cause });
  }
  if (broken.length > 0) throw new Refused(broken.map((rule) => rule.message).join("\n"));
  return password;
}
