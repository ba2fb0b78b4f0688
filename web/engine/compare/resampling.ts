import type { Cohort } from "../cohort.ts";
import type { Core } from "../core.ts";
import { findOutcome, type Study } from "../study.ts";
import { matchColumns } from "./inputs.ts";
import type { SampleTable } from "./results.ts";

export type CoreResamples = ReturnType<Core["drawResamples"]>;

/** One number for each combination of values. Missing is a value, and survival goes by its event. */
function strataOf(cohort: Cohort, names: string[]): Int32Array {
  const columns = names.map((name) => {
    const { type, values, events } = findOutcome(cohort, name);
    if (type === "numeric" && new Set(values).size > values.length / 2) {
      throw new Error(`"${name}" has too many different values to stratify by. Choose a category.`);
    }
    return events ?? values;
  });
  const keys = cohort.samples.map((_, i) => columns.map((column) => column[i]).join());
  const numbers = new Map(keys.map((key, i) => [key, i]));
  return Int32Array.from(keys, (key) => numbers.get(key) ?? 0);
}

export function drawResamples(core: Core, { cohort, analysis }: Study): CoreResamples {
  const { scheme, strata, folds, repeats } = analysis.compare;
  const usesStrata = scheme === "stratified" || scheme === "anti-stratified";
  if (usesStrata && strata.length === 0) throw new Error(`Choose the variables that ${scheme} folds go by.`);
  const { samples } = cohort;
  const byName = Int32Array.from(samples.keys()).sort((a, b) => (samples[a] < samples[b] ? -1 : 1));
  const options = { scheme, folds, repeats, seed: analysis.seed };
  return core.drawResamples(byName, strataOf(cohort, usesStrata ? strata : []), options);
}

/** The user's folds for each of `samples`, checked, and how many fits of each pipeline they mean. */
export function matchFolds(table: SampleTable, samples: string[]): { columns: Float64Array[]; fits: number } {
  const columns = matchColumns(table, samples, "resamples");
  let fits = 0;
  columns.forEach((folds, j) => {
    const where = `In column "${table.columns[j]}" of the resamples`;
    const bad = folds.findIndex((fold) => !Number.isInteger(fold));
    if (bad >= 0) {
      const has = Number.isNaN(folds[bad]) ? "no fold" : `the fold ${folds[bad]}`;
      throw new Error(`${where}, sample "${samples[bad]}" has ${has}. Each needs a whole number.`);
    }
    const count = new Set(folds).size;
    if (count < 2) throw new Error(`${where}, all samples are in one fold. There must be at least two.`);
    fits += count + 1;
  });
  return { columns, fits };
}
