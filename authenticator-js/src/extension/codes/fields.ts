import { CODE_LIMITS } from "../../vault/entries";
import { isFocused, isFor, type, usableInputs } from "../inputs";

// This runs in a page's frames, in the extension's isolated world, and only when the user opens the popup.

const TYPES = ["text", "tel", "number", "password"];
/** For a name in lower case with spaces between its words. A postal or a discount code does not fit. */
const CODE_NAME = /\b(?:t?otp|2 ?fa|mfa|one ?time|two ?factor|(?:verif|auth)[a-z]* ?code)|^code$/;

const isCodeLength = (length: number) => length >= CODE_LIMITS.minDigits && length <= CODE_LIMITS.maxDigits;
const wordsOf = (name: string) =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])|[\W_]+/g, " ")
    .trim()
    .toLowerCase();

/** One field, or one for each digit. Empty if the frame asks for no code. */
function findFields(): HTMLInputElement[] {
  const usable = usableInputs((field) => TYPES.includes(field.type) && !field.readOnly);
  const boxes = usable.filter(({ maxLength }) => maxLength === 1);
  if (isCodeLength(boxes.length)) return boxes;
  const marked = usable.filter((field) => isFor(field, "one-time-code"));
  const named = usable.filter(({ name, id }) => [name, id].some((words) => CODE_NAME.test(wordsOf(words))));
  const likely = [...marked, ...named];
  const field =
    likely.find(isFocused) ?? likely[0] ?? usable.find((other) => isFocused(other) && isCodeLength(other.maxLength));
  return field ? [field] : [];
}

export const codeFields = {
  async report(): Promise<void> {
    const found = findFields();
    if (found.length === 0) return;
    await chrome.runtime.sendMessage({ version: 1, type: "code-field", report: { hasFocus: found.some(isFocused) } });
  },

  /** False if the field has gone since it was reported, or has another number of boxes. */
  fill(expected: string, code: string): boolean {
    const found = findFields();
    const parts = found.length === 1 ? [code] : [...code];
    if (origin !== expected || found.length !== parts.length) return false;
    for (const [index, field] of found.entries()) type(field, String(parts[index]));
    return true;
  },
};
