const ACTIVE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;

/** For others' words on our pages. A `<bdi>` does not hold them: they can end its isolation and reverse what follows it. */
export function plainText(text: string): string {
  return text.replace(ACTIVE, "\ufffd");
}
