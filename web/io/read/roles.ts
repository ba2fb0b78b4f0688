// Which tables are omics and which clinical, and which fields of an omics table are outcomes.
import type { FileRole } from "../../engine/analysis/reading.ts";
import { limits } from "../../engine/cohort.ts";
import { looksLikeDistances } from "./distances.ts";
import type { Input, TableInput } from "./inputs.ts";
import type { Log } from "./messages.ts";
import { numbersRows } from "./layout.ts";
import type { Source } from "./source.ts";
import type { SampleTable } from "./table.ts";
import {
  namesClinical,
  namesClinicalFile,
  namesIdentifiers,
  namesPatients,
  namesSamples,
} from "./vocabulary.ts";

/** The fields that are text, that have a clinical name, or that the format declares to be outcomes. */
export function clinicalFields(table: SampleTable): Set<number> {
  const { fields, frame, inRows, columns } = table;
  if (frame.outcomeRows !== undefined && !inRows) return new Set(fields.slice(0, frame.outcomeRows).keys());
  const found = table.textFields();
  // Annotations stand at a table's edges; further in, "weight" is more likely a feature.
  const named = outerFields(table).filter((field) => {
    const name = fields[field];
    const identifies = namesSamples(name) || namesPatients(name) || namesIdentifiers(name);
    return namesClinical(name) || identifies || (inRows && field < 3 && numbersRows(frame, columns[field]));
  });
  // Scaled like the features and placed after them, an age was put there to be one.
  const isWhole = (field: number): boolean =>
    table.ids.every((_, sample) => !(Math.abs(table.number(sample, field)) % 1 > 0));
  const standApart = found.size > 0 || named.some((field) => field < 3 || isWhole(field));
  return standApart ? new Set([...found, ...named]) : found;
}

export function outerFields({ fields }: SampleTable): number[] {
  return [...fields.keys()].filter((field) => field < 60 || field >= fields.length - 40);
}

/** `clinicalFields`, and the numbers that stand among them at either edge of the features. */
export function outcomeFields(table: SampleTable, clinical: Set<number>): Set<number> {
  const count = table.fields.length;
  const run = longestRun(count, clinical);
  const widestGap = Math.min(30, run / 2, Math.max(4, run / 10));
  const found = new Set(clinical);
  for (const fields of [[...Array(count).keys()], [...Array(count).keys()].reverse()]) {
    let last = -1;
    for (let i = 0; i < count && i <= last + 1 + widestGap; i++) if (clinical.has(fields[i])) last = i;
    for (const field of fields.slice(0, last + 1)) found.add(field);
  }
  return found;
}

function longestRun(count: number, clinical: Set<number>): number {
  const edges = [-1, ...[...clinical].sort((a, b) => a - b), count];
  return edges.reduce((most, edge, i) => Math.max(most, edge - (edges[i - 1] ?? edge) - 1), 0);
}

export function inferRole(
  table: SampleTable,
  clinical: Set<number>,
  holds: Source["holds"],
  alone: boolean,
): FileRole {
  if (holds === "clinical" || holds === "held-out") return holds;
  if (looksLikeDistances(table)) return "distances";
  if (holds === "data") return "omics";
  const count = table.fields.length;
  if (clinical.size === count) return "clinical";
  const run = longestRun(count, clinical);
  if (table.frame.leadingColumns !== undefined || run >= 200) return "omics";
  if (namesClinicalFile(table.name) && !(alone && run >= 20)) return "clinical";
  if (run >= (alone ? 4 : 20) && run >= count / 2) return "omics";
  const telling = [...clinical].filter(
    (field) => !table.inRows || !numbersRows(table.frame, table.columns[field]),
  );
  return telling.length >= count / 6 ? "clinical" : "omics";
}

/** If no table looks clinical, one of those that look like omics may be, by its name or by being much narrower. */
export function findNumericClinical(inputs: Input[], undecided: TableInput[], log: Log): void {
  if (inputs.length < 2 || inputs.some(({ role }) => role === "clinical")) return;
  const width = (input: Input): number =>
    input.role === "omics" || input.role === "held-out" ? input.table.fields.length : Infinity;
  const candidates = undecided.filter(({ role }) => role === "omics").sort((a, b) => width(a) - width(b));
  const withOutcomes = inputs.filter((input) => "table" in input && input.clinical.size > 1);
  const isNarrow = (input: TableInput): boolean =>
    width(input) <= (input.clinical.size > 0 ? 200 : 30) &&
    withOutcomes.every((other) => other === input) &&
    inputs.some((other) => width(other) >= 3 * width(input));
  const named = candidates.find(
    ({ table }) => namesClinicalFile(table.name) && table.fields.length <= limits.outcomes,
  );
  const found = named ?? candidates.find(isNarrow);
  if (found) {
    found.role = found.report.role = "clinical";
    const why = named ? "of its name" : "it has few columns";
    log.warn(
      `${found.report.name} is mostly numbers. It was taken for the clinical table because ${why}.`,
      "--role",
    );
    return;
  }
  for (const { report } of candidates.filter((input) => withOutcomes.includes(input))) {
    log.warn(
      `${report.name} was taken for omics with some outcomes, so its numbers shape the tree. If they are clinical, change its role.`,
      "--role",
    );
  }
}
