// Tests of the outcomes against whole-cohort clusters, with p-values that account for the search.
import type { Outcome, OutcomeType } from "../cohort.ts";
import { coreOutcome } from "../core.ts";
import type { Job } from "../job.ts";
import { openStudy, type Study } from "../study.ts";
import { measuredOutcomes, positionsIn } from "./inputs.ts";
import type { SearchRequest } from "./requests.ts";
import type { ClusterTest, Comparison, OutcomeTest, SearchTests, SolutionId } from "./results.ts";

/** The first of each is the one that a solution shows. */
export const clusterTestsByType: Record<OutcomeType, ClusterTest[]> = {
  numeric: ["anova", "kruskal-wallis"],
  binary: ["chi-squared"],
  categorical: ["chi-squared"],
  ordinal: ["kruskal-wallis", "chi-squared"],
  survival: ["cox"],
};

export interface WholeFit extends SolutionId {
  repeat: number;
  /** For the study's samples; −1 for one that the run lacks. */
  labels: Int32Array;
}

/** The whole-cohort fits that succeeded. Runs may differ in their samples, so these are paired by name. */
export function wholeFits(runs: Comparison[], samples: string[]): WholeFit[] {
  return runs.flatMap((comparison, run) => {
    const positions = positionsIn(comparison.samples, samples);
    return comparison.results.flatMap(({ index, labels }) =>
      comparison.resamples.flatMap(({ repeat, fold }, r) => {
        const start = r * comparison.samples.length;
        if (fold !== 0 || labels[start] < 0) return [];
        const own = new Int32Array(samples.length).map((_, i) =>
          positions[i] < 0 ? -1 : labels[start + positions[i]],
        );
        return [{ run, index, repeat, labels: own }];
      }),
    );
  });
}

/** One list for each of `asked`, with an entry for each of `tests`. */
export function testAfterSearch(
  job: Job,
  { analysis, covariates }: Study,
  tests: [Outcome, ClusterTest][],
  { asked, searched }: Record<"asked" | "searched", WholeFit[]>,
): OutcomeTest[][] {
  job.stage("Shuffling the outcomes");
  const [askedLabels, searchedLabels] = [asked, searched].map((fits) => fits.map(({ labels }) => labels));
  const byTest = tests.map(([outcome, test], done) => {
    job.advance(done / tests.length);
    const options = { test, permutations: analysis.compare.permutations, seed: analysis.seed };
    return job.core
      .testAfterSearch(
        askedLabels,
        searchedLabels,
        coreOutcome(outcome),
        covariates.map(coreOutcome),
        options,
      )
      .map(({ plain, isBound, ...rest }) => ({
        outcome: outcome.name,
        test,
        ...plain,
        ...rest,
        pSearchIsBound: isBound,
      }));
  });
  return asked.map((_, a) => byTest.map((results) => results[a]));
}

export function searchTests(job: Job, request: SearchRequest): SearchTests {
  const study = openStudy(job, request);
  const asked = wholeFits(request.runs, study.cohort.samples);
  const searched = asked.filter(({ repeat }) => repeat === 1);
  const tests = measuredOutcomes(study).flatMap((outcome) =>
    clusterTestsByType[outcome.type].map((test): [Outcome, ClusterTest] => [outcome, test]),
  );
  const results = testAfterSearch(job, study, tests, { asked, searched });
  return {
    searched: searched.length,
    permutations: study.analysis.compare.permutations,
    solutions: asked.map(({ run, index, repeat }, a) => ({ run, index, repeat, tests: results[a] })),
  };
}
