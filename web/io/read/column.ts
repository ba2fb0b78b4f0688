// One clinical column: its values for every sample of its file, and the type that they suggest.
import type { ColumnSettings, ColumnType } from "../../engine/analysis/reading.ts";
import { isPlaceholder, parseNumber, standsForNumber } from "./cells.ts";
import { orderedLevels, usualSpellings } from "./levels.ts";
import type { SampleTable } from "./table.ts";
import {
  namesIdentifiers,
  namesPatients,
  namesRowNumbers,
  namesSamples,
  shareOf,
  wordsOf,
} from "./vocabulary.ts";

export interface Column {
  /** Distinct within the cohort. */
  name: string;
  table: SampleTable;
  field: number;
  /** The table's sample for each of the cohort's, or −1. */
  matches: Int32Array;
  /** For each of the table's samples; "" and NaN are missing. */
  texts: string[];
  numbers: number[];
  /** The different texts. */
  distinct: string[];
  /** A unit that was written after the numbers. */
  unit?: string;
  /** Spellings that were taken for another. */
  respelled: [string, string][];
  choice?: ColumnSettings;
}

/** Numbers such as "54 kg" or "12%", if every such cell has the same unit. */
function readUnits(
  table: SampleTable,
  words: string[],
): { unit: string; values: Map<string, number> } | undefined {
  const parts = words.map((word) =>
    /^([$€£]?)([-+]?\d[\d.,]*)(%| [^\d\s]\S{0,11}|y|yrs?|years|kg|[cm]m|mg|)$/.exec(word),
  );
  if (words.length === 0 || !parts.every((part) => part !== null)) return undefined;
  const units = new Set(parts.map(([, before, , after]) => (before + after).trim().replace(/(?<=..)s$/, "")));
  if (units.size > 1 || units.has("")) return undefined;
  const values = new Map(
    parts.map(([word, , number]) => [word, parseNumber(number, table.frame.grid.decimal)]),
  );
  return { unit: (parts[0][1] + parts[0][3]).trim(), values };
}

export function readColumn(
  name: string,
  table: SampleTable,
  field: number,
  matches: Int32Array,
  choice?: ColumnSettings,
): Column {
  const cells = table.ids.map((_, sample) => table.word(sample, field));
  const signs = cells.includes("+");
  const words = cells.map((word) =>
    word && isPlaceholder(word) && !(signs && word === "-") ? undefined : word,
  );
  const present = words.filter((word) => word !== undefined);
  const spellings = usualSpellings(present);
  const units = readUnits(
    table,
    present.filter((word) => !standsForNumber(word)),
  );
  const numbers = words.map((word, sample) =>
    word ? (units?.values.get(word) ?? NaN) : table.number(sample, field),
  );
  const texts = words.map((word, sample) =>
    word ? spellings.get(word)! : Number.isNaN(numbers[sample]) ? "" : String(numbers[sample]),
  );
  const respelled = [...spellings].filter(([from, to]) => from !== to);
  const distinct = [...new Set(texts)].filter(Boolean);
  return { name, table, field, matches, texts, numbers, distinct, unit: units?.unit, respelled, choice };
}

/** A value for each of the cohort's samples. */
export function inCohort<Value>({ matches }: Column, values: readonly Value[], absent: Value): Value[] {
  return Array.from(matches, (sample) => (sample < 0 ? absent : values[sample]));
}

const month = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
const datePattern = new RegExp(
  `^(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.]\\d\\d?[-/.](\\d\\d){1,2}|\\d\\d?[- ]?${month}[- ]?\\d{2,4}|${month} (\\d\\d?,? )?\\d{4})([T ]\\d.*)?$`,
  "i",
);

/** Whether the words in a column are strays among measurements, and not categories beside numbered ones. */
export function holdsMeasurements({ texts, numbers }: Column): boolean {
  const values = numbers.filter((value) => !Number.isNaN(value));
  const words = texts.filter((text, sample) => text !== "" && Number.isNaN(numbers[sample]));
  if (values.length === 0 || words.length === 0) return values.length > 0;
  const areCodes = new Set(values).size <= 6 && values.every(Number.isInteger);
  const others = words.filter((word) => !standsForNumber(word) && !/^(unknown|missing|unk)$/i.test(word));
  if (areCodes) return others.length <= Math.max(1, 0.02 * values.length) && words.length < values.length;
  return others.length <= values.length;
}

export interface Inference {
  type: ColumnType;
  reason?: string;
}

export function inferType(column: Column): Inference {
  const { name, texts, numbers, distinct } = column;
  const known = texts.filter(Boolean);
  if (distinct.length === 0) return { type: "ignored", reason: "no values" };
  if (distinct.length === 1) return { type: "ignored", reason: "one value only" };
  const allDiffer = distinct.length === known.length;
  const titled = namesIdentifiers(name) || namesSamples(name) || namesPatients(name);
  if (titled && distinct.length > Math.max(2, known.length / 5)) return { type: "identifier" };
  if (shareOf(known, (text) => datePattern.test(text)) >= 0.8) return { type: "date" };
  const hasWords = known.length > numbers.filter(Number.isFinite).length;
  if (hasWords && distinct.length > 2 && orderedLevels(name, distinct)) return { type: "ordinal" };
  if (holdsMeasurements(column)) {
    const values = [...new Set(numbers.filter(Number.isFinite))];
    if (values.length === 2 && (!hasWords || values.every(Number.isInteger))) return { type: "binary" };
    if (namesRowNumbers(name) && numbers.every((value, i) => value === numbers[0] + i))
      return { type: "identifier" };
    if (/^date\b|\bdate$|^dob$/.test(wordsOf(name)) && values.every((value) => value > 10_000))
      return { type: "date" };
    // Numbered batches and clusters have no order.
    const numbered = /(^| )(batch|plate|cluster|subtype|class|site|cent(er|re))( id)?$/.test(wordsOf(name));
    return {
      type:
        numbered && !allDiffer && values.length <= 50 && values.every(Number.isInteger)
          ? "categorical"
          : "numeric",
    };
  }
  if (distinct.length === 2) return { type: "binary" };
  if (
    distinct.length <= 50 &&
    (distinct.length <= known.length / 2 || (distinct.length <= 6 && !allDiffer))
  ) {
    return { type: "categorical" };
  }
  if (distinct.length > 0.9 * known.length && shareOf(distinct, (text) => /\s/.test(text)) < 0.5)
    return { type: "identifier" };
  return { type: "text", reason: `${distinct.length} different values` };
}
