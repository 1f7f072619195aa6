import { Interrupted, Refused } from "./exchange";

export function element<T extends HTMLElement = HTMLInputElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found as T;
}

/** One of the messages that the template has put on the form. */
export function message(form: HTMLFormElement, name: string): string {
  return form.dataset[name] ?? name;
}

export function showError(text: string): void {
  element("cloakroom-error").textContent = text;
}

/** The form's named fields, which no password is. */
export function fieldsOf(form: HTMLFormElement): [string, string][] {
  return [...new FormData(form)].map(([name, value]) => [name, String(value)]);
}

/** Leaves the page. */
export function submit(form: HTMLFormElement, action: string, fields: Record<string, string>): void {
  form.action = action;
  for (const [name, value] of Object.entries(fields)) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  form.submit();
}

/** Keycloak takes each address once, and the layout's own forms still have the first. */
export function pointFormsAt(action: string): void {
  for (const form of document.forms) {
    if (form.action.includes("session_code=")) form.action = action;
  }
}

/** The back-forward cache would keep them. Not on submitting, when password managers read them. */
export function blankPasswordsOnLeaving(form: HTMLFormElement): void {
  addEventListener("pagehide", () => {
    // A password that is shown has the type "text".
    for (const field of form.querySelectorAll<HTMLInputElement>("input[autocomplete$='-password']")) field.value = "";
  });
}

/** Enables the form. `work` either leaves the page or throws. */
export function onSubmit(form: HTMLFormElement, work: () => Promise<void>): void {
  const button = element<HTMLButtonElement>("cloakroom-submit");
  let isBusy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    showError("");
    try {
      // One tab at a time, or a login could drop as dead the credential that another tab is about to confirm.
      await navigator.locks.request("cloakroom-device-passwords", work);
    } catch (error) {
      if (error instanceof Interrupted) return location.replace(withoutCode(form.action));
      showError(error instanceof Refused ? error.message : message(form, "failed"));
      isBusy = false;
    }
  });
  button.disabled = false;
}

/** Where Keycloak shows the login's present page. */
function withoutCode(action: string): URL {
  const url = new URL(action);
  url.searchParams.delete("session_code");
  return url;
}
