import type { Judging } from "../subgroups/evidence.ts";
import type { BatchTest, Subgroups } from "../subgroups/results.ts";

/** For each split that follows any batch variable, those tests, from the smallest p-value. */
export function batchesFollowed(
  { batchTests = [] }: Subgroups,
  { threshold }: Pick<Judging, "threshold">,
): Map<string, BatchTest[]> {
  const followed = new Map<string, BatchTest[]>();
  for (const test of batchTests.filter(({ pAdjusted }) => pAdjusted <= threshold).sort((a, b) => a.p - b.p)) {
    followed.set(test.split, [...(followed.get(test.split) ?? []), test]);
  }
  return followed;
}
