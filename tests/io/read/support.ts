import { expect } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import type { ReadingInput } from "../../../web/engine/analysis/reading.ts";
import type { Cohort } from "../../../web/engine/cohort.ts";
import { inspectFiles, readCohort } from "../../../web/io/read/read.ts";
import type { Message } from "../../../web/io/read/report.ts";

export type Files = Record<string, string | Uint8Array>;
export type Cells = (string | number | Date | boolean | null)[][];

export const sourcesOf = (files: Files) =>
  Object.entries(files).map(([name, content]) => ({ name, data: new Blob([content as BlobPart]) }));

export const read = (files: Files, settings?: ReadingInput) => readCohort(sourcesOf(files), settings);
export const inspect = (files: Files, settings?: ReadingInput) => inspectFiles(sourcesOf(files), settings);

export const said = (messages: Message[]) => messages.map(({ text }) => text).join("\n");
export const lines = (...rows: string[]) => `${rows.join("\n")}\n`;
export const csv = (rows: unknown[][], separator = ",") => lines(...rows.map((row) => row.join(separator)));
export const transposed = <Cell>(rows: Cell[][]) =>
  rows[0].map((_, column) => rows.map((row) => row[column]));

export function workbook(sheets: Record<string, Cells>): Promise<Buffer> {
  const content = Object.entries(sheets).map(([sheet, data]) => ({ sheet, data, dateFormat: "yyyy-mm-dd" }));
  return writeXlsxFile(content).toBuffer();
}

/** Sample i has the values i + 0.5 and −i − 0.25, so a row tells whose it is. */
export const omicsFor = (ids: string[]) =>
  csv([["sample", "geneA", "geneB"], ...ids.map((id, i) => [id, i + 0.5, -i - 0.25])]);

/** Reads a clinical table of the given columns beside an omics table of the same samples. */
export function inspectColumns(columns: Record<string, unknown[]>, settings?: ReadingInput) {
  const ids = Object.values(columns)[0].map((_, i) => `S${i + 1}`);
  const table = transposed([
    ["sample", ...ids],
    ...Object.entries(columns).map(([name, cells]) => [name, ...cells]),
  ]);
  return inspect({ "omics.csv": omicsFor(ids), "clinical.tsv": csv(table, "\t") }, settings);
}

export function outcomeOf(cohort: Cohort | undefined, name: string) {
  const outcome = cohort?.outcomes.find((found) => found.name === name);
  expect(outcome, `the outcome ${name}`).toBeDefined();
  const { type, levels, values, events } = outcome!;
  return { type, levels, values: [...values], events: events && [...events] };
}

export function matrixOf({ samples, layers: [{ features, values }] }: Cohort) {
  return { samples, features, values: [...values] };
}
