// Controls move the cursor or start escape sequences, and the direction marks can make one line read as another.
const ACTIVE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;
const WITHOUT_WIDTH = /[\p{Mn}\p{Cf}]/gu;
/** A longer cell pushes its own row out of line, not everybody's. */
const WIDEST_COLUMN = 56;

/** One line that a terminal only displays. */
export function inert(text: string): string {
  return text.replace(ACTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function inertJson(value: unknown): string {
  return JSON.stringify(value, null, 2).split("\n").map(inert).join("\n");
}

export function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(inert));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.map((row) => widthOf(row[column] ?? "")).reduce((a, b) => (b > WIDEST_COLUMN ? a : Math.max(a, b)), 0),
  );
  const pad = (cell: string, column: number) => cell + " ".repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
  return cells.map((row) => row.map(pad).join("  ").trimEnd());
}

function widthOf(text: string): number {
  return [...text.replace(WITHOUT_WIDTH, "").replace(WIDE, "  ")].length;
}

export function localTime(seconds: number): string {
  const offset = new Date(seconds * 1000).getTimezoneOffset() * 60;
  // A log can claim a time that no Date holds, and toJSON answers that with null.
  const iso: string | null = new Date((seconds - offset) * 1000).toJSON();
  return iso?.slice(0, 19).replace("T", " ") ?? `${seconds}`;
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
