import type { Outcome } from "../cohort.ts";
import type { Job } from "../job.ts";
import { subgroupOperations } from "../subgroups/operations.ts";
import type { Subgroups } from "../subgroups/results.ts";
import { grouping, simulateCohort } from "./simulate.ts";
import { halvesOf, planeOf, type Halves, type Plane } from "./views.ts";

export interface BatchSettings {
  /** Between the centres of the batches, in standard deviations. */
  shift: number;
  /** The percentage of the cases that are in the second batch, and of the controls in the first. */
  imbalance: number;
  /** Whether tests take the batch as a covariate. */
  adjusted: boolean;
  seed: number;
}

export interface BatchLesson extends Halves {
  settings: BatchSettings;
  plane: Plane;
  batch: Outcome;
  result: Subgroups;
}

const [samples, features] = [80, 20];
/** Each shuffle of an adjusted test refits a model, and a slider cannot wait for the usual number. */
const subgroups = { minSize: 10, permutations: 199 };

export function batchLesson(job: Job, settings: BatchSettings): BatchLesson {
  const { shift, imbalance, adjusted, seed } = settings;
  const half = samples / 2;
  const batch = grouping("Batch", ["first", "second"], samples, (sample) => Math.floor(sample / half));
  const isTypical = (sample: number): boolean => 100 * (sample % half) < imbalance * half;
  const diagnosis = grouping("Diagnosis", ["control", "case"], samples, (sample) =>
    isTypical(sample) ? batch.values[sample] : 1 - batch.values[sample],
  );
  const mean = (sample: number): number => (batch.values[sample] * shift) / Math.sqrt(features);
  const outcomes: Outcome[] = [{ ...diagnosis, type: "binary" }, batch];
  const cohort = simulateCohort(job, { samples, features, mean, seed }, outcomes);
  const analysis = { batch: [batch.name], covariates: adjusted ? [batch.name] : [], subgroups };
  const result = subgroupOperations.subgroups(job, { cohort, analysis });
  return { settings, plane: planeOf(job, cohort), batch, result, ...halvesOf(job, result.tree, batch) };
}
