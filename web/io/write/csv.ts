import Papa from "papaparse";

export type Cell = string | number | boolean | undefined;

/** A result as rows, ready to be shown or saved. */
export interface Table {
  columns: string[];
  rows: Cell[][];
}

/** Builds a table from named columns, each a function of the row. */
export function tableOf<Row>(rows: readonly Row[], columns: Record<string, (row: Row) => Cell>): Table {
  const cells = Object.values(columns);
  return { columns: Object.keys(columns), rows: rows.map((row) => cells.map((cell) => cell(row))) };
}

/** Full precision; NaN is an empty cell; text that a spreadsheet would run as a formula gets a leading '. */
export function toCsv({ columns, rows }: Table): string {
  const blanked = rows.map((row) => row.map((cell) => (Number.isNaN(cell) ? undefined : cell)));
  return `${Papa.unparse([columns, ...blanked], { escapeFormulae: /^[=+\-@\t\r]/, newline: "\n" })}\n`;
}
