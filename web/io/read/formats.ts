// Published formats, recognised by their content and never by a file's name.
import { columnName, findFrame, frameAt, type Frame } from "./frame.ts";
import { cellText, rowOf, rowTexts, type Grid, type Row } from "./grid.ts";
import { counted, ReadError } from "./messages.ts";

function readGct(name: string, grid: Grid, version: string): Frame {
  if (grid.rows.length < 4)
    throw new ReadError(`${name} is a GCT file with no rows of data. Download it again.`);
  const [features, samples, annotations] = grid.rows[1].numbers;
  const frame = frameAt(name, grid, 2);
  const leadingColumns = version === "1.2" ? 2 : 1 + (annotations || 0);
  // Files declare annotation rows that they lack, so these are counted: they are the ones before the features.
  const declared = version === "1.2" ? 0 : grid.rows[1].numbers[3] || 0;
  const isFiller = (row: Row, column: number): boolean => /^(|na|-666)$/i.test(cellText(row, column));
  const describesSamples = (row: Row): boolean =>
    row.words.length > leadingColumns ||
    (leadingColumns > 1 && frame.columns.slice(1, leadingColumns).every((column) => isFiller(row, column)));
  const addsUp = frame.rows.length === features + declared;
  const found = addsUp ? declared : frame.rows.slice(0, declared).findLastIndex(describesSamples) + 1;
  const [rows, columns] = [frame.rows.length - found, frame.columns.length - leadingColumns];
  if (rows !== features || columns !== samples) {
    frame.log.warn(
      `${name}, line 2: the file declares ${features} features and ${samples} samples, but holds ${rows} and ${columns}. It may be incomplete.`,
    );
  } else if (found !== declared) {
    frame.log.note(
      `${name}, line 2: the file declares ${counted(declared, "annotation row")}, but holds ${found}.`,
    );
  }
  return { ...frame, format: `GCT ${version}`, leadingColumns, outcomeRows: found };
}

/** One row for each key of the "key: value" cells, which shift between lines where a sample lacks one. */
function characteristics(lines: Row[], width: number, missing: Grid["missing"]): Row[] {
  const byKey = new Map<string, { line: number; cells: string[] }>();
  for (const row of lines) {
    const [label, ...cells] = rowTexts(row);
    const channel = label.endsWith("_ch2") ? " (channel 2)" : "";
    const keyed = label.startsWith("!Sample_characteristics");
    for (const [i, cell] of cells.slice(0, width - 1).entries()) {
      if (cell === "") continue;
      const pair = keyed ? /^([^:]+):(.*)$/s.exec(cell) : null;
      const unkeyed = keyed ? `characteristics, line ${row.line}` : label.replace(/^!Sample_|_ch\d$/g, "");
      const key = (pair?.[1].trim() ?? unkeyed) + channel;
      const entry = byKey.get(key) ?? { line: row.line, cells: [key, ...Array<string>(width - 1).fill("")] };
      byKey.set(key, entry);
      entry.cells[i + 1] = [entry.cells[i + 1], (pair?.[2] ?? cell).trim()].filter(Boolean).join("; ");
    }
  }
  return Array.from(byKey.values(), ({ line, cells }) => rowOf(cells, line, missing));
}

function readSeriesMatrix(name: string, grid: Grid, begin: number): Frame {
  const end = grid.rows.findLastIndex((row) => cellText(row, 0) === "!series_matrix_table_end");
  if (end < 0) throw new ReadError(`${name} stops before the end of its table. Download it again.`);
  const top = grid.rows[begin + 1];
  const described = grid.rows
    .slice(0, begin)
    .filter((row) => /^!Sample_(title|description|source_name|characteristics)/.test(cellText(row, 0)));
  const outcomes = characteristics(described, top.numbers.length, grid.missing);
  // A sequencing series has no values here, but its characteristics serve a separate table of counts.
  const frame = frameAt(name, { ...grid, rows: [top, ...outcomes, ...grid.rows.slice(begin + 2, end)] }, 0);
  return { ...frame, format: "GEO series matrix", leadingColumns: 1, outcomeRows: outcomes.length };
}

export function recogniseFrame(name: string, grid: Grid, headerLine?: number): Frame {
  if (!headerLine && grid.rows.length > 0) {
    const version = /^#(1\.[23])$/.exec(cellText(grid.rows[0], 0))?.[1];
    if (version) return readGct(name, grid, version);
    const begin = grid.rows.findIndex((row) => row.words[0] === "!series_matrix_table_begin");
    if (begin >= 0) return readSeriesMatrix(name, grid, begin);
  }
  const frame = findFrame(name, grid, headerLine);
  const names = frame.columns.slice(0, 6).map((column) => columnName(frame, column));
  if (names.join() === "Geneid,Chr,Start,End,Strand,Length")
    return { ...frame, format: "featureCounts", leadingColumns: 6 };
  return frame;
}
