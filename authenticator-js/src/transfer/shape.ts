// Whether a row's cells can be trusted to stand under their headings.

import { requireInput } from "../vault/entries";
import { isHeader } from "./columns";
import type { Row, Table } from "./table";

/** Gives a function that says what is wrong with a row's shape, if anything is. */
export function shapeCheck(table: Table): (row: Row) => string | undefined {
  const named = table.columns.findLastIndex(({ key }) => key !== "") + 1;
  const width = usualWidth(table, named);
  return (row) => {
    const { length } = row.cells;
    if (isHeader(row.cells)) return "it repeats the header";
    if (length !== width && !lacksOnlyNote(table, row)) {
      return `it has ${length} ${length === 1 ? "cell" : "cells"} instead of ${width}, so its columns are uncertain`;
    }
    if (row.cells.slice(named).some((cell) => cell.trim() !== "")) {
      return "it has text past the last heading, so its columns are uncertain";
    }
    return undefined;
  };
}

/** Some files in Chrome's format leave an empty note out altogether. */
export function lacksOnlyNote({ format, columns }: Table, { cells }: Row): boolean {
  return format === "Chrome" && columns.at(-1)?.key === "note" && cells.length === columns.length - 1;
}

/**
 * The header and the rows may differ in their empty cells at the end. One row with a spare cell is still suspect: a comma
 * in its password pushes an empty note out there.
 */
function usualWidth({ columns, rows }: Table, named: number): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  for (const [width, count] of counts) {
    const agreed = width > columns.length ? count > 1 && count === rows.length : count > rows.length / 2;
    if (width >= named && agreed) return width;
  }
  return columns.length;
}

/** Spaces count in a password, so a file that was lined up with them has no one reading. */
export function refusePadding({ columns, rows, paddedHeader }: Table): void {
  const inner = rows.flatMap(({ cells }) => cells.slice(1, columns.length - 1)).filter((cell) => cell !== "");
  // A column's longest cell needs no padding, so under a padded header it is enough that most have some.
  const enough = Math.max(2, paddedHeader ? inner.length / 2 : inner.length);
  const padded = (edge: RegExp) => inner.filter((cell) => edge.test(cell)).length >= enough;
  requireInput(
    !padded(/^\s/) && !padded(/\s$/),
    `From line ${rows[0]?.line} on, the cells have spaces around them, which may or may not belong to the passwords. ` +
      "Export the file again, or remove the spaces.",
  );
}
