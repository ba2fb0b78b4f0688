// The user's corrections to how files are read. Whatever is left out is worked out from the files.
import * as v from "valibot";
import { wholeNumber } from "./values.ts";

/** The roles of files that are about genes, not samples. */
const knowledgeRoles = ["gene-sets", "network", "identifiers", "gene-list"] as const;
export type KnowledgeRole = (typeof knowledgeRoles)[number];

export const fileRoles = [
  "omics",
  "clinical",
  "held-out",
  "distances",
  "tree",
  ...knowledgeRoles,
  "ignored",
] as const;
export type FileRole = (typeof fileRoles)[number];

export function isKnowledgeRole(role: string | undefined): role is KnowledgeRole {
  return knowledgeRoles.some((known) => known === role);
}

export const separators = { tab: "\t", semicolon: ";", comma: ",", pipe: "|", space: " " } as const;
export type Separator = keyof typeof separators;

export const testedTypes = ["numeric", "binary", "categorical", "ordinal"] as const;
export const columnTypes = [...testedTypes, "date", "identifier", "text", "ignored", "feature"] as const;
export type ColumnType = (typeof columnTypes)[number];

const names = v.array(v.string());

const fileSettings = v.strictObject({
  /** A file's name, or `FILE:SHEET` for one sheet of a workbook. */
  name: v.string(),
  role: v.optional(v.picklist(fileRoles)),
  sheets: v.optional(names),
  /** A label of the Encoding Standard, such as `windows-1252`; UTF-8 if left out. */
  encoding: v.optional(v.string()),
  separator: v.optional(v.picklist(Object.keys(separators) as Separator[])),
  decimal: v.optional(v.picklist(["point", "comma"])),
  /** Counted from 1. */
  headerLine: v.optional(wholeNumber(1, 1_000_000)),
  samplesIn: v.optional(v.picklist(["rows", "columns"])),
  /** The column that names the rows. */
  idColumn: v.optional(v.string()),
  /** With samples in columns, the columns that are not samples. */
  annotations: v.optional(names),
  /** A repeated sample identifier is refused, unless this says to keep each sample or the first. */
  repeatedSamples: v.optional(v.picklist(["keep", "first"])),
});

const columnSettings = v.strictObject({
  name: v.string(),
  /** Needed only if several files have a column of this name. */
  file: v.optional(v.string()),
  type: v.optional(v.picklist(columnTypes)),
  /** From lowest to highest; of two, the second is the case. */
  levels: v.optional(names),
});

const survivalSettings = v.strictObject({
  time: v.string(),
  event: v.string(),
  /** Holds the time of those without an event, where `time` has only that of the events. */
  followUp: v.optional(v.string()),
});

export const readingSettings = v.strictObject({
  files: v.optional(v.array(fileSettings), () => []),
  columns: v.optional(v.array(columnSettings), () => []),
  /** Survival outcomes, beside those that names and values suggest. */
  survival: v.optional(v.array(survivalSettings), () => []),
  /** Which values of an event column mean that the event happened. */
  events: v.optional(v.array(v.strictObject({ column: v.string(), values: names })), () => []),
  /** Columns that must become outcomes, whatever they look like. */
  required: v.optional(names, () => []),
  /** More spellings of a missing value, such as `-999`. */
  missing: v.optional(names, () => []),
  /** What a value such as `<0.01` is read as. */
  belowLimit: v.optional(v.picklist(["missing", "limit", "half"]), "missing"),
  repeatedFeatures: v.optional(v.picklist(["keep", "mean", "first"]), "keep"),
  /** The column that names each sample's patient. */
  patientColumn: v.optional(v.string()),
  /** How many samples of one patient to keep. It has no default: the user is asked. */
  perPatient: v.optional(v.picklist(["one", "all"])),
});

export type ReadingSettings = v.InferOutput<typeof readingSettings>;
export type ReadingInput = v.InferInput<typeof readingSettings>;
export type FileSettings = v.InferOutput<typeof fileSettings>;
export type ColumnSettings = v.InferOutput<typeof columnSettings>;
export type SurvivalSettings = v.InferOutput<typeof survivalSettings>;
