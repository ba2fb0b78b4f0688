import type { AnalysisInput } from "../analysis/analysis.ts";
import { compare } from "../compare/compare.ts";
import type { Comparison } from "../compare/results.ts";
import type { Job } from "../job.ts";
import { grouping, simulateCohort } from "./simulate.ts";

export interface ParetoSettings {
  /** Between the subtypes of one family, in standard deviations. */
  separation: number;
  seed: number;
}

const [samples, features, familyGap] = [72, 8, 9];

const analysis: AnalysisInput = {
  compare: {
    embeddings: ["pca:2", "pca:4"],
    methods: ["kmeans", "average"],
    k: [2, 3, 4, 5, 6],
    repeats: 1,
    kmeansStarts: 10,
  },
};

/** Four subtypes in two families: two clusters are the best separated, and four tell the most. */
export function paretoLesson(job: Job, { separation, seed }: ParetoSettings): Comparison {
  const subtype = grouping("Subtype", ["A1", "A2", "B1", "B2"], samples, (sample) => sample % 4);
  const mean = (sample: number, feature: number): number => {
    const [family, member] = [Math.floor((sample % 4) / 2), sample % 2];
    if (feature === 0) return family * familyGap;
    return feature === 1 + family ? member * separation : 0;
  };
  const cohort = simulateCohort(job, { samples, features, mean, seed }, [subtype]);
  return compare({ ...job, publish: () => undefined }, { cohort, analysis });
}
