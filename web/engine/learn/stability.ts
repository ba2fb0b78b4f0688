import type { Outcome } from "../cohort.ts";
import type { Job } from "../job.ts";
import { subgroupOperations } from "../subgroups/operations.ts";
import type { Stability, Subgroups } from "../subgroups/results.ts";
import { grouping, simulateCohort } from "./simulate.ts";
import { halvesOf, planeOf, type Halves, type Plane } from "./views.ts";

export interface StabilitySettings {
  /** Between the centres of two groups, in standard deviations. */
  separation: number;
  seed: number;
}

export interface StabilityLesson extends Halves {
  separation: number;
  plane: Plane;
  groups: Outcome;
  result: Subgroups;
  stability: Stability;
}

const [samples, features] = [80, 20];

export function stabilityLesson(job: Job, { separation, seed }: StabilitySettings): StabilityLesson {
  const groups = grouping("True group", ["A", "B"], samples, (sample) => sample % 2);
  const mean = (sample: number): number => (groups.values[sample] * separation) / Math.sqrt(features);
  const cohort = simulateCohort(job, { samples, features, mean, seed });
  const request = { cohort, analysis: { subgroups: { minSize: 8 } } };
  const result = subgroupOperations.subgroups(job, request);
  const stability = subgroupOperations.stability({ ...job, publish: () => undefined }, request);
  const halves = halvesOf(job, result.tree, groups);
  return { separation, plane: planeOf(job, cohort), groups, result, stability, ...halves };
}
