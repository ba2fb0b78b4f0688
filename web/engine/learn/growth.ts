import type { Tree } from "../cohort.ts";
import type { Job } from "../job.ts";
import { subgroupOperations } from "../subgroups/operations.ts";
import { simulateCohort } from "./simulate.ts";
import { planeOf, type Plane } from "./views.ts";

const samples = 12;

export interface GrowthSettings {
  /** Between the centres of three groups, in standard deviations. */
  separation: number;
  seed: number;
}

export interface GrowthLesson {
  plane: Plane;
  tree: Tree;
}

const corners = [
  [0, 0],
  [1, 0],
  [0.5, Math.sqrt(0.75)],
];

export function growthLesson(job: Job, { separation, seed }: GrowthSettings): GrowthLesson {
  const mean = (sample: number, feature: number): number => separation * corners[sample % 3][feature];
  const drawn = simulateCohort(job, { samples, features: 2, mean, seed });
  const cohort = { ...drawn, samples: drawn.samples.map((_, i) => String.fromCharCode(65 + i)) };
  const { tree } = subgroupOperations.subgroups(job, {
    cohort,
    analysis: { subgroups: { linkage: "average" } },
  });
  return { plane: planeOf(job, cohort), tree };
}
