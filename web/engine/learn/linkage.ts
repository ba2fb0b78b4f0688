import type { Outcome } from "../cohort.ts";
import type { Job } from "../job.ts";
import type { DistanceName, LinkageName } from "../methods.ts";
import { subgroupOperations } from "../subgroups/operations.ts";
import type { Subgroups } from "../subgroups/results.ts";
import { shapes, taughtDistances, taughtLinkages, type ShapeName } from "./shapes.ts";
import { grouping, simulateCohort } from "./simulate.ts";
import { halvesOf, planeOf, type Halves, type Plane } from "./views.ts";

export interface LinkageSettings {
  shape: ShapeName;
  /** Times the shape's usual noise. */
  noise: number;
  seed: number;
}

export interface Attempt extends Halves {
  distance: DistanceName;
  linkage: LinkageName;
  result: Subgroups;
}

export interface LinkageLesson {
  plane: Plane;
  groups: Outcome;
  /** Each distance with each linkage. */
  attempts: Attempt[];
}

const samples = 60;

export function linkageLesson(job: Job, { shape, noise, seed }: LinkageSettings): LinkageLesson {
  const { centre, spread } = shapes[shape];
  const groups = grouping("True group", ["A", "B"], samples, (sample) => sample % 2);
  const mean = (sample: number, feature: number): number => centre(sample % 2, sample / samples)[feature];
  const cohort = simulateCohort(job, { samples, features: 2, mean, spread: noise * spread, seed });
  const attempts = taughtDistances.flatMap((distance) =>
    taughtLinkages.map((linkage): Attempt => {
      const result = subgroupOperations.subgroups(job, {
        cohort,
        analysis: { subgroups: { distance, linkage } },
      });
      return { distance, linkage, result, ...halvesOf(job, result.tree, groups) };
    }),
  );
  return { plane: planeOf(job, cohort), groups, attempts };
}
