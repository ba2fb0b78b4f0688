// The view's background work, and exactly which settings each piece depends on.
import { computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import type { Analysis } from "../../engine/analysis/analysis.ts";
import type { StudyRequest } from "../../engine/study.ts";
import type { Judging } from "../../engine/subgroups/evidence.ts";
import type { OwnTest } from "../../engine/subgroups/own-test.ts";
import type { SubgroupRequest } from "../../engine/subgroups/plan.ts";
import type { LayerHeatmap, Stability, Subgroups } from "../../engine/subgroups/results.ts";
import { engines } from "../engines.ts";
import { analysis, cohort } from "../state.ts";
import { Follower } from "./follower.ts";

/** Changes only when the picked settings do. */
function keyOf(pick: (analysis: Analysis) => unknown): ReadonlySignal<string> {
  return computed(() => JSON.stringify(pick(analysis.value)));
}

const preparationKey = keyOf(({ preparation }) => preparation);
export const treeKey = keyOf(
  ({ preparation, seed, compare, subgroups: { embedding, distance, linkage, weights } }) => [
    [preparation, embedding, distance, linkage, weights],
    embedding !== "none" && [seed, { ...compare, scoring: undefined }],
  ],
);
const testsKey = keyOf(({ seed, outcomes, covariates, subgroups }) => [
  [seed, outcomes, covariates],
  [subgroups.minSize, subgroups.testByType, subgroups.testByOutcome, subgroups.permutations],
]);
const stabilityKey = keyOf(({ seed, subgroups }) => [seed, subgroups.minSize, subgroups.resamples]);
const heatmapKey = keyOf(({ subgroups }) => subgroups.heatmapFeatures);
const judgingKey = keyOf(({ subgroups: { rule, threshold, permutations } }) => ({
  rule,
  threshold,
  permutations,
}));

export const judging = computed(() => JSON.parse(judgingKey.value) as Judging);

const study = (): StudyRequest => ({ cohort: cohort.value!, analysis: analysis.value });

/** The user's own test, as a module's text. It is kept out of the analysis, and goes with the cohort. */
export const ownTest = signal<OwnTest<string> | undefined>(undefined);
const ownTestInUse = computed(() => (ownTest.value?.outcomes.length ? ownTest.value : undefined));

effect(() => {
  void cohort.value;
  ownTest.value = undefined;
});

export function subgroupRequest(): SubgroupRequest<string> {
  return { ...study(), ownTests: ownTestInUse.value && [ownTestInUse.value] };
}

export const subgroups = new Follower<Subgroups>(
  () => [cohort.value, preparationKey.value, treeKey.value, testsKey.value, ownTestInUse.value],
  ({ signal, onProgress }) => engines.main.call("subgroups", subgroupRequest(), { signal, onProgress }),
);

/** While only the tree or the tests are being redone, the last figure holds its place, greyed out. */
export const shownSubgroups = computed(() =>
  ["idle", "running"].includes(subgroups.task.status.value) ? subgroups.earlier(2) : undefined,
);

export const heatmaps = new Follower<LayerHeatmap[]>(
  () => [cohort.value, preparationKey.value, heatmapKey.value],
  ({ signal, onProgress }) => engines.main.call("heatmaps", study(), { signal, onProgress }),
);

export const stability = new Follower<Stability>(
  () => [cohort.value, treeKey.value, stabilityKey.value],
  (controls) => engines.stability.call("stability", study(), controls),
);

/** The number of groups to cut the tree into. */
export const cutGroups = signal<number | undefined>(undefined);

export const cut = new Follower<Int32Array>(
  () => [subgroups.current.value, cutGroups.value],
  ({ signal }) =>
    engines.main.call(
      "cutTree",
      { tree: subgroups.current.value!.tree, groups: cutGroups.value! },
      { signal },
    ),
);

/** Starts what is missing, the tree before all else. To be called in an effect while the view is open. */
export function followSettings(): void {
  subgroups.follow();
  const result = subgroups.current.value;
  if (!result) return;
  if (cutGroups.value) cut.follow();
  heatmaps.follow();
  if (result.splits.length > 0 && !cohort.value?.tree) stability.follow();
}
