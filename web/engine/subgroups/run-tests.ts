import type { Analysis } from "../analysis/analysis.ts";
import { layerMatrix } from "../cohort.ts";
import type { Job } from "../job.ts";
import type { Sides } from "./sides.ts";
import { runOwnTest } from "./own-test.ts";
import { coreOutcomeSet, type TestPlan } from "./plan.ts";
import type { TestResult } from "./results.ts";

/** Indices into `plannedNames` and into the sides. */
export interface OutcomeAtSplit {
  outcome: number;
  split: number;
}

/** One result for each of `wanted`, which must come outcome by outcome. */
export function runTests(
  job: Job,
  plan: TestPlan,
  sides: Sides[],
  wanted: OutcomeAtSplit[],
  { seed, subgroups: { distance, linkage } }: Analysis,
): TestResult[] {
  const sidesFor = (index: number): Sides[] =>
    wanted.filter(({ outcome }) => outcome === index).map(({ split }) => sides[split]);
  const usual = wanted.filter(({ outcome }) => outcome < plan.usual.length);
  return [
    job.core.testOutcomes(coreOutcomeSet(plan), sides, usual, seed),
    ...plan.own.map(({ ownTest, outcomes }, i) =>
      sidesFor(plan.usual.length + i).map((split) => runOwnTest(ownTest, outcomes, split)),
    ),
    ...plan.layers.map((layer, i) =>
      job.core.testLayerAgreement(layerMatrix(layer), sidesFor(plan.usual.length + plan.own.length + i), {
        distance,
        linkage,
      }),
    ),
  ].flat() as TestResult[];
}
