// What spreadsheets do to the cells of a CSV file, and how to stop them.

const SCIENTIFIC = /^-?\d(?:[.,]\d+)?E[+-]\d{2,3}$/;
const ERROR =
  /^(?:#(?:NAME|NOM|NOME|NAAM|¿NOMBRE|ИМЯ)\?|#(?:VALUE|WERT|VALEUR|REF|BEZUG|NUM|NULL|DIV\/0|SPILL|ERROR)!|#N\/A|Err:5\d\d)$/;
const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
const DATE_OR_TRUTH = new RegExp(
  `^(?:\\d\\d?-${MONTH}(?:-\\d+)?|${MONTH}-\\d\\d|\\d\\d?[/.]\\d\\d?[/.]\\d{4}|TRUE|FALSE)$`,
);

/** What has evidently replaced the cell's text, if anything has. */
export function damageTo(cell: string): string | undefined {
  if (SCIENTIFIC.test(cell)) return "a number that a spreadsheet has rounded";
  if (ERROR.test(cell)) return "a spreadsheet's error message";
  if (cell.includes("\ufffd")) return "text that lost characters in another encoding";
  return undefined;
}

/** A spreadsheet writes these in place of what it took for a date or a truth value, but people choose them too. */
export function mayBeRewritten(cell: string): boolean {
  return DATE_OR_TRUTH.test(cell);
}

export function isFormula(cell: string): boolean {
  return /^\s*[=+\-@]/.test(cell);
}

/**
 * Makes a cell plain text with an apostrophe, which also saves numbers and dates from being rewritten. A spreadsheet that
 * expects another separator starts new cells in mid-text, so a formula there gets one too.
 */
export function shield(cell: string): string {
  return cell && `'${cell.replace(/[;\t\r\n](?=[ "]*[=+\-@'])/g, "$&'")}`;
}

export function isShielded(cell: string): boolean {
  return cell.startsWith("'");
}

export function unshield(cell: string): string {
  return isShielded(cell) ? cell.slice(1).replace(/([;\t\r\n])'/g, "$1") : cell;
}
