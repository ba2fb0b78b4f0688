// What several lessons show of a cohort.
import { layerMatrix, type Cohort, type Outcome, type Tree } from "../cohort.ts";
import type { Job } from "../job.ts";
import { subgroupOperations } from "../subgroups/operations.ts";
import { columnOf } from "./simulate.ts";

/** The samples in two dimensions. */
export interface Plane {
  samples: string[];
  x: Float64Array;
  y: Float64Array;
  xLabel: string;
  yLabel: string;
}

/** A cohort's two features, or the first two principal components of more. */
export function planeOf({ core }: Job, { samples, layers: [layer] }: Cohort): Plane {
  const isFlat = layer.features.length === 2;
  const { values } = isFlat ? layer : core.projectSamples(layerMatrix(layer)).scores;
  const [xLabel, yLabel] = isFlat ? layer.features : ["Principal component 1", "Principal component 2"];
  return { samples, x: columnOf(values, 2, 0), y: columnOf(values, 2, 1), xLabel, yLabel };
}

/** A tree cut in two, against two known groups. */
export interface Halves {
  /** Numbered so as to agree with the groups as far as they can. */
  labels: Int32Array;
  /** How many samples lie with their own group: from half of them to all. */
  matched: number;
}

export function halvesOf(job: Job, tree: Tree, groups: Outcome): Halves {
  const labels = subgroupOperations.cutTree(job, { tree, groups: 2 });
  const same = labels.filter((label, i) => label === groups.values[i]).length;
  if (2 * same >= labels.length) return { labels, matched: same };
  return { labels: labels.map((label) => 1 - label), matched: labels.length - same };
}
