// Which sheets of a workbook are read.
import type { ReadingSettings } from "../../engine/analysis/reading.ts";
import { fileChoices } from "./choices.ts";
import { recogniseFrame } from "./formats.ts";
import type { Grid } from "./grid.ts";
import { possibleLayouts } from "./layout.ts";
import { listed, Log, quoted, ReadError } from "./messages.ts";
import { pairIdentifiers } from "./pairing.ts";
import { clinicalFields, inferRole } from "./roles.ts";
import type { Source } from "./source.ts";
import { SampleTable } from "./table.ts";

/** A sheet as it would be read alone, if it holds a table. */
function glance(grid: Grid): { grid: Grid; ids: string[]; isClinical: boolean; cells: number }[] {
  try {
    const frame = recogniseFrame(grid.sheet ?? "", grid);
    const table = new SampleTable(frame, possibleLayouts(frame, {}, false)[0], {}, new Log());
    const isClinical = inferRole(table, clinicalFields(table), undefined, false) === "clinical";
    return [{ grid, ids: table.ids, isClinical, cells: frame.rows.length * frame.columns.length }];
  } catch (error) {
    if (error instanceof ReadError) return [];
    throw error;
  }
}

/** Those the user chose; or else the largest table, and beside omics the clinical sheets of the same samples. */
export function chooseSheets(
  { name, holds }: Source,
  grids: Grid[],
  settings: ReadingSettings,
  log: Log,
): Grid[] {
  if (grids.length === 0) throw new ReadError(`${name} has no sheets. Export it again.`);
  if (grids[0].sheet === undefined) return grids;
  const names = (some: Grid[]): string =>
    listed(
      some.map(({ sheet }) => sheet!),
      10,
    );
  const { sheets } = fileChoices(settings, name);
  if (sheets?.length) {
    return [...new Set(sheets)].map((wanted) => {
      const grid = grids.find(({ sheet }) => sheet === wanted);
      if (!grid)
        throw new ReadError(
          `${name} has no sheet called ${quoted(wanted)}. It has ${names(grids)}.`,
          "--sheet",
        );
      return grid;
    });
  }
  const tables = grids.length > 1 ? grids.flatMap(glance).sort((a, b) => b.cells - a.cells) : [];
  if (tables.length === 0) return [grids.find(({ rows }) => rows.length > 0) ?? grids[0]];
  const main = (holds && tables.find(({ isClinical }) => isClinical === (holds === "clinical"))) || tables[0];
  const sameSamples = tables.filter(
    (other) => other !== main && pairIdentifiers(main.ids, other.ids).paired > main.ids.length / 2,
  );
  const beside = sameSamples.filter(
    ({ isClinical }) => isClinical && !main.isClinical && holds !== "held-out",
  );
  const used = [main, ...beside].map(({ grid }) => grid);
  const unused = grids.filter((grid) => !used.includes(grid));
  if (unused.length > 0) {
    const text = `${name}: read the sheet ${names(used)}, and not ${names(unused)}.`;
    const hasRival =
      sameSamples.length > beside.length ||
      tables.some((other) => unused.includes(other.grid) && other.cells > main.cells / 2);
    (hasRival ? log.warnings : log.notes).push({ text, flag: "--sheet" });
  }
  return used;
}
