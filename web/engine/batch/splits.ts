import type { Job } from "../job.ts";
import type { Study } from "../study.ts";
import type { GrownTree } from "../subgroups/grow.ts";
import { chooseTest } from "../subgroups/plan.ts";
import type { BatchTest } from "../subgroups/results.ts";
import { runTests } from "../subgroups/run-tests.ts";
import { sidesOf } from "../subgroups/sides.ts";

/** Apart from the outcomes, whose correction they must not add to, and never adjusted for covariates. */
export function testBatches(job: Job, study: Study, { tree, splits }: GrownTree): BatchTest[] {
  const { batches, analysis } = study;
  if (batches.length === 0) return [];
  const usual = batches.map((outcome) => ({ outcome, test: chooseTest(outcome, study) }));
  const wanted = usual.flatMap((_, outcome) => splits.map((_, split) => ({ outcome, split })));
  const sides = splits.map((split) => sidesOf(tree, split));
  job.stage("Testing batch variables");
  return runTests(job, { usual, own: [], layers: [], covariates: [] }, sides, wanted, analysis).map(
    (result, i) => ({
      ...result,
      split: splits[wanted[i].split].name,
      variable: batches[wanted[i].outcome].name,
      pAdjusted: Math.min(1, result.p * splits.length),
    }),
  );
}
