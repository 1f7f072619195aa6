// tsconfig.json maps csv-parse's browser build here, because its own types would bring Node's globals into browser code.

export class CsvError extends Error {
  readonly code: string;
}

export function parse(
  text: string,
  options: {
    delimiter: string[];
    record_delimiter: string[];
    relax_column_count: boolean;
    to?: number;
    on_record(cells: string[]): null;
  },
): unknown;
