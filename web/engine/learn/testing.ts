import type { Outcome } from "../cohort.ts";
import type { Job } from "../job.ts";
import { openStudy } from "../study.ts";
import { findSubgroups } from "../subgroups/find.ts";
import { planTests } from "../subgroups/plan.ts";
import type { Association, Subgroups } from "../subgroups/results.ts";
import { columnOf, simulateCohort, simulateLayer } from "./simulate.ts";

export interface TestingSettings {
  outcomes: number;
  minSize: number;
  seed: number;
}

export interface TestingLesson {
  /** The analysis of the first shuffle. */
  result: Subgroups;
  /** For each shuffle, its test with the smallest p-value. */
  strongest: Association[];
}

const mostOutcomes = 10;
const [samples, shuffles] = [100, 100];

/** The seed changes the shuffles alone, so that the tree holds still. */
export function testingLesson(job: Job, { outcomes, minSize, seed }: TestingSettings): TestingLesson {
  const mean = (sample: number, feature: number): number => (feature % 4 === sample % 4 ? 1.5 : 0);
  const cohort = simulateCohort(job, { samples, features: 20, mean, seed: 1 });
  const { values } = simulateLayer(job, { samples, features: mostOutcomes, mean: () => 0, seed: 2 });
  const measured = Array.from({ length: outcomes }, (_, i) => columnOf(values, mostOutcomes, i));
  const study = openStudy(job, { cohort, analysis: { subgroups: { minSize } } });
  // Only the first shuffle's permutation p-values are used.
  const quick = { ...study.analysis, subgroups: { ...study.analysis.subgroups, permutations: 0 } };

  const results = job.core.randomOrders(shuffles, samples, seed).map((order, shuffle) => {
    const shuffled = measured.map((column, i): Outcome => ({
      name: `Outcome ${i + 1}`,
      type: "numeric",
      values: column.map((_, sample) => column[order[sample]]),
    }));
    const reshuffled = { ...study, outcomes: shuffled, analysis: shuffle === 0 ? study.analysis : quick };
    return findSubgroups(job, reshuffled, planTests(reshuffled));
  });
  const strongest = results.map(({ associations }) => associations.reduce((a, b) => (b.p < a.p ? b : a)));
  return { result: results[0], strongest };
}
