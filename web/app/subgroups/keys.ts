// Which settings each piece of work depends on. Keys name what they ignore, so that a new setting re-runs the
// work rather than leaving an old result on show.
import { computed, type ReadonlySignal } from "@preact/signals";
import type { Analysis } from "../../engine/analysis/analysis.ts";
import { readScoring } from "../../engine/pathways/methods.ts";
import { analysis } from "../state.ts";

/** Changes only when the picked settings do. */
function keyOf(pick: (analysis: Analysis) => unknown): ReadonlySignal<string> {
  return computed(() => JSON.stringify(pick(analysis.value)));
}

function without<Settings extends object>(settings: Settings, ignored: (keyof Settings)[]): unknown {
  return Object.entries(settings).filter(([name]) => !ignored.includes(name as keyof Settings));
}

const afterTests = ["rule", "threshold", "resamples", "heatmapFeatures"] as const;

export const preparationKey = keyOf((all) =>
  without(all, [
    "reading",
    "subgroups",
    "compare",
    "fusion",
    "outcomes",
    "covariates",
    "batch",
    "modules",
    "seed",
  ]),
);

/** An embedding takes its seed and its finer settings from the comparison. */
export const treeKey = keyOf(({ seed, compare, subgroups, fusion }) => [
  preparationKey.value,
  fusion,
  without(subgroups, [...afterTests, "minSize", "testByType", "testByOutcome", "permutations"]),
  subgroups.embedding !== "none" && [seed, without(compare, ["scoring"])],
]);

export const testsKey = keyOf(({ seed, outcomes, covariates, batch, subgroups }) => [
  [seed, outcomes, covariates, batch],
  without(subgroups, [...afterTests]),
]);

export const stabilityKey = keyOf(({ seed, subgroups }) => [seed, subgroups.minSize, subgroups.resamples]);

export const heatmapKey = keyOf(({ seed, subgroups }) => [
  seed,
  subgroups.heatmapFeatures,
  readScoring(subgroups.embedding),
]);

export const judgingKey = keyOf(({ subgroups: { rule, threshold, permutations } }) => ({
  rule,
  threshold,
  permutations,
}));
