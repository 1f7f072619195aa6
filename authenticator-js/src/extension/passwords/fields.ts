import { isFocused, isFor, type, usableInputs } from "../inputs";

// This runs in a page's frames, in the extension's isolated world, and only when the user opens the popup.

/** What the popup learns of a frame's login form. It holds no password. */
export interface FormReport {
  readonly hasFocus: boolean;
  readonly hasPassword: boolean;
  readonly hasTypedPassword: boolean;
  readonly username: string;
  /** In the syntax of `passwordrules`, with the field's own limits on length. */
  readonly rules: string;
}

export interface Filling {
  readonly origin: string;
  readonly username: string;
  /** Left out at a first step, which asks only who the user is. */
  readonly password?: string;
  readonly isNew?: boolean;
}

interface LoginForm {
  readonly username: HTMLInputElement | undefined;
  readonly passwords: readonly HTMLInputElement[];
}

const isText = (field: HTMLInputElement) => ["text", "email", "tel"].includes(field.type);

/** "Show password" turns a field into text. */
function isPassword(field: HTMLInputElement): boolean {
  return (
    field.type === "password" || (isText(field) && (isFor(field, "current-password") || isFor(field, "new-password")))
  );
}

function looksLikeUsername(field: HTMLInputElement): boolean {
  return (
    isFor(field, "username") ||
    field.type === "email" ||
    /user|login|mail|account|identifier/i.test(field.name + field.id)
  );
}

/** The form that has the cursor, or else the first that asks for a password, or else for a name. */
function findForm(): LoginForm | undefined {
  const usable = usableInputs((field) => isPassword(field) || isText(field));
  const formAround = (anchor: HTMLInputElement | undefined) =>
    anchor && loginFormOf(usable.filter(({ form }) => form === anchor.form));
  return (
    formAround(usable.find(isFocused)) ??
    formAround(usable.find(isPassword)) ??
    formAround(usable.find(looksLikeUsername))
  );
}

function loginFormOf(fields: readonly HTMLInputElement[]): LoginForm | undefined {
  const passwords = fields.filter(isPassword);
  const texts = fields.filter((field) => !isPassword(field));
  const before = passwords[0] ? fields.slice(0, fields.indexOf(passwords[0])) : texts;
  const username =
    texts.find((field) => isFor(field, "username")) ??
    before.findLast(looksLikeUsername) ??
    (passwords[0] && before.at(-1));
  return username || passwords[0] ? { username, passwords } : undefined;
}

/** Unmarked, three fields are the old password and the new one twice. */
function newPasswordFields({ passwords }: LoginForm): readonly HTMLInputElement[] {
  const marked = passwords.filter((field) => isFor(field, "new-password"));
  const others = passwords.length > 1 ? passwords.filter((field) => !isFor(field, "current-password")) : passwords;
  return marked.length > 0 ? marked : others.slice(-2);
}

function rulesOf(field: HTMLInputElement | undefined): string {
  if (!field) return "";
  const rules = [
    field.getAttribute("passwordrules")?.replace(/;\s*$/, ""),
    field.minLength > 0 && `minlength: ${field.minLength}`,
    field.maxLength > 0 && `maxlength: ${field.maxLength}`,
  ];
  return rules.filter(Boolean).join("; ");
}

export const fields = {
  /** By message, so that the browser tells the popup whose form it is. */
  async report(): Promise<void> {
    const form = findForm();
    if (!form) return;
    const [newPassword] = newPasswordFields(form);
    const report: FormReport = {
      hasFocus: [form.username, ...form.passwords].some((field) => field && isFocused(field)),
      hasPassword: form.passwords.length > 0,
      hasTypedPassword: Boolean(newPassword?.value),
      username: form.username?.value ?? "",
      rules: rulesOf(newPassword),
    };
    await chrome.runtime.sendMessage({ version: 1, type: "login-form", report });
  },

  typedPassword(): string {
    const form = findForm();
    return (form && newPasswordFields(form)[0]?.value) ?? "";
  },

  /** False if the form has gone since it was reported. */
  fill({ origin: expected, username, password, isNew }: Filling): boolean {
    const form = findForm();
    if (!form || origin !== expected) return false;
    const current = form.passwords.find((field) => !isFor(field, "new-password")) ?? form.passwords[0];
    if (password !== undefined && !current) return false;
    if (username && form.username && !form.username.readOnly) type(form.username, username);
    if (password !== undefined && current)
      for (const field of isNew ? newPasswordFields(form) : [current]) type(field, password);
    return true;
  },
};
