import { isVisible } from "./visibility";

// This runs in a page's frames, in the extension's isolated world, and only when the user opens the popup.

export const isFor = (field: HTMLInputElement, purpose: string) => field.autocomplete.split(" ").includes(purpose);
export const isFocused = (field: HTMLInputElement) =>
  (field.getRootNode() as Document | ShadowRoot).activeElement === field;

/** The wanted fields that the user could type in. A frame inside another site's has none. */
export function usableInputs(isWanted: (field: HTMLInputElement) => boolean): HTMLInputElement[] {
  if ([...location.ancestorOrigins].some((ancestor) => ancestor !== origin)) return [];
  return inputsIn(document).filter((field) => isWanted(field) && !field.disabled && isVisible(field));
}

function inputsIn(root: Document | ShadowRoot): HTMLInputElement[] {
  return [...root.querySelectorAll("*")].flatMap((element) => {
    if (element instanceof HTMLInputElement) return [element];
    const shadow = element instanceof HTMLElement && chrome.dom.openOrClosedShadowRoot(element);
    return shadow ? inputsIn(shadow) : [];
  });
}

/** From this world, setting the value bypasses a framework's own setter, so it sees the events as typing. */
export function type(field: HTMLInputElement, value: string): void {
  field.focus();
  field.value = value;
  field.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true, inputType: "insertReplacementText" }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}
