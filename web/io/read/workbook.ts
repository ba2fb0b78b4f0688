// An .xlsx workbook to a grid for each sheet. This module is loaded only when one is read.
import { strFromU8, unzipSync } from "fflate";
import readXlsxFile from "read-excel-file/universal";
import type { Decimal } from "./cells.ts";
import { countMarks } from "./dialect.ts";
import { GridBuilder, type Grid } from "./grid.ts";
import { fileLimits, refuseSize } from "./limits.ts";
import { ReadError } from "./messages.ts";
import type { Source } from "./source.ts";

function checkArchive(name: string, bytes: Uint8Array): void {
  let [size, isWorkbook] = [0, false];
  const sheets = unzipSync(bytes, {
    filter(entry) {
      size += entry.originalSize;
      isWorkbook ||= /(^|\/)workbook\d*\.xml$/.test(entry.name);
      return size <= fileLimits.workbookBytes && /worksheets\/[^/]+\.xml$/.test(entry.name);
    },
  });
  if (!isWorkbook) {
    throw new ReadError(
      `${name} is an archive, not an .xlsx workbook. Unpack it, or save it as .xlsx or CSV.`,
    );
  }
  checkUnpacked(name, size);
  const cells = Object.values(sheets).reduce((sum, xml) => sum + extentOf(xml), 0);
  if (cells <= fileLimits.workbookCells) return;
  refuseSize(
    name,
    cells,
    fileLimits.workbookCells,
    "cell",
    "Delete any stray cell far from the table, or save the sheet as CSV.",
  );
}

/** The cells of the rectangle around a sheet's values, all of which the library will allocate. */
function extentOf(xml: Uint8Array): number {
  let [rows, columns] = [0, 0];
  for (const [, letters, row] of strFromU8(xml).matchAll(/ r="([A-Z]+)(\d+)"[^<>]{0,200}(?<!\/)>/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}

function checkUnpacked(name: string, size: number): void {
  if (size <= fileLimits.workbookBytes) return;
  refuseSize(
    name,
    size,
    fileLimits.workbookBytes,
    "unpacked byte",
    "Save each sheet as CSV, which may be larger.",
  );
}

function cellAsText(cell: unknown): string {
  if (cell instanceof Date) return (cell.toJSON() ?? "").replace(/T00:00:00.000Z$|\.\d+Z$/, "");
  return typeof cell === "boolean" ? String(cell).toUpperCase() : typeof cell === "string" ? cell : "";
}

function gridOf(
  file: string,
  sheet: string,
  data: unknown[][],
  missing: readonly string[],
  chosen?: Decimal,
): Grid {
  // Only numbers that are stored as text have a decimal mark.
  const marks = countMarks(
    data.slice(0, 200).flatMap((row) => row.filter((cell) => typeof cell === "string")),
  );
  const decimal = chosen ?? (marks.comma > marks.point ? "comma" : "point");
  const grid = new GridBuilder(file, decimal, missing);
  for (const [index, row] of data.entries()) {
    for (const cell of row) {
      if (Number.isFinite(cell)) grid.addNumber(cell as number);
      else grid.addText(cellAsText(cell));
    }
    grid.endRow(index + 1);
  }
  const unclearNumber = !chosen && marks.comma + marks.point === 0 ? marks.unclear : undefined;
  return { rows: grid.rows, sheet, decimal, missing, unclearNumber };
}

export async function readWorkbook(
  { name, data }: Source,
  missing: readonly string[],
  decimal?: Decimal,
): Promise<Grid[]> {
  checkUnpacked(name, data.size);
  const bytes = await data.arrayBuffer();
  try {
    checkArchive(name, new Uint8Array(bytes));
    const sheets = await readXlsxFile(bytes);
    return sheets.map(({ sheet, data }) => gridOf(name, sheet, data, missing, decimal));
  } catch (error) {
    if (error instanceof ReadError) throw error;
    throw new ReadError(`${name} is damaged, or is not an .xlsx workbook. Save it again as .xlsx or CSV.`);
  }
}
