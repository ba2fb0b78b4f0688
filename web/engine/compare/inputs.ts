// From a study and its side tables to what the core takes.
import type { Cohort, Outcome } from "../cohort.ts";
import type { Study } from "../study.ts";
import { layerValues, type DatasetValues } from "./embedding.ts";
import { datasetNames } from "./grid.ts";
import type { SampleTable } from "./results.ts";

export function chosenDatasets(cohort: Cohort, chosen: string[] | undefined): string[] {
  const names = datasetNames(cohort);
  if (names.length === 0) throw new Error("A comparison needs an omics table or distances, not just a tree.");
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated !== undefined) throw new Error(`Two datasets are called "${repeated}". Rename one.`);
  const unknown = chosen?.find((name) => !names.includes(name));
  if (unknown === undefined) return [...new Set(chosen ?? names)];
  throw new Error(`There is no dataset called "${unknown}". The datasets are: ${names.join(", ")}.`);
}

/** `name` is one of the cohort's datasets. */
export function datasetValues({ samples, layers, distances }: Cohort, name: string): DatasetValues {
  const layer = layers.find((candidate) => candidate.name === name);
  if (layer) return layerValues(layer);
  const features = { rows: samples.length, columns: 0, values: new Float64Array() };
  return { features, distances: distances ?? new Float64Array(), layers: undefined };
}

export function censorAt(outcome: Outcome, cutoff: number | undefined): Outcome {
  const { values, events } = outcome;
  if (!events || cutoff === undefined) return outcome;
  return {
    ...outcome,
    values: values.map((time) => Math.min(time, cutoff)),
    events: events.map((event, i) => (values[i] > cutoff ? 0 : event)),
  };
}

/** The study's outcomes and the batch variables. */
export function measuredOutcomes({ outcomes, batches, analysis: { compare } }: Study): Outcome[] {
  return [...outcomes, ...batches].map((outcome) => censorAt(outcome, compare.survivalCutoff));
}

/** For each of `samples`, its position in `others`, or −1. */
export function positionsIn(others: string[], samples: string[]): number[] {
  const positions = new Map(others.map((sample, i) => [sample, i]));
  return samples.map((sample) => positions.get(sample) ?? -1);
}

/** Each column with a value for each of `samples`, which is NaN if the table lacks it. */
export function matchColumns(table: SampleTable, samples: string[], what: string): Float64Array[] {
  const width = table.columns.length;
  if (width === 0 || table.values.length !== table.samples.length * width) {
    throw new Error(`The table of ${what} needs a value for each of its samples in at least one column.`);
  }
  if (new Set(table.samples).size < table.samples.length) {
    throw new Error(`The table of ${what} lists a sample more than once.`);
  }
  const rows = positionsIn(table.samples, samples);
  return table.columns.map((_, j) =>
    Float64Array.from(rows, (row) => (row < 0 ? NaN : table.values[row * width + j])),
  );
}

export function matchModules(
  table: SampleTable | undefined,
  samples: string[],
): { modules: Float64Array[]; notes: string[] } {
  if (!table) return { modules: [], notes: [] };
  const modules = matchColumns(table, samples, "modules");
  const lacking = samples.filter((_, i) => modules.every((module) => Number.isNaN(module[i]))).length;
  if (lacking === samples.length) throw new Error("The table of modules has none of the cohort's samples.");
  const note = `The module score leaves out the samples that have no eigengenes: ${lacking} of ${samples.length}.`;
  return { modules, notes: lacking > 0 ? [note] : [] };
}
