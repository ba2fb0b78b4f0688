import type { Outcome } from "../../engine/cohort.ts";
import { clusterOutcome } from "../overview/scatter.ts";

/** One strip of colour under the tree. Its values follow the order of `Subgroups.samples`. */
export interface Track extends Outcome {
  /** Drawn but not tested, so it never takes the marks of an outcome with the same name. */
  untested?: boolean;
}

/** Puts values that follow `from` into the order of `samples`. Samples that `from` lacks are missing. */
export function alignValues(samples: string[], from: string[], valueAt: (i: number) => number): Float64Array {
  const indexOf = new Map(from.map((sample, i) => [sample, i]));
  return Float64Array.from(samples, (sample) => {
    const index = indexOf.get(sample);
    return index === undefined ? NaN : valueAt(index);
  });
}

/** A clustering as a track. Labels count from 0; NaN is missing. */
export function clusteringTrack(name: string, labels: Iterable<number>): Track {
  const known = Int32Array.from(labels, (label) => (Number.isNaN(label) ? -1 : label));
  return { ...clusterOutcome(known), name, untested: true };
}
