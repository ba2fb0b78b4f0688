// What the batch check is asked for, and its background work.
import { computed, effect, signal } from "@preact/signals";
import { stepsFor } from "../../engine/analysis/preparation.ts";
import type { BatchRequest } from "../../engine/batch/check.ts";
import type { BatchCheck, MatrixVersion } from "../../engine/batch/results.ts";
import type { Matrix } from "../../engine/cohort.ts";
import { allLayers } from "../../engine/preparation/find-layer.ts";
import { engines } from "../engines.ts";
import { analysis, cohort } from "../state.ts";
import { Follower } from "../subgroups/follower.ts";

/** Until the user chooses, the first few are shown. */
const variablesAtFirst = 12;
/** Larger cohorts wait to be asked, since their check takes seconds and much memory. */
const unasked = { samples: 3000, values: 10_000_000 };

export const chosenVariables = signal<string[] | undefined>(undefined);
export const chosenVersions = signal<[first?: string, second?: string]>([]);
export const isAskedFor = signal(false);

effect(() => {
  const loaded = cohort.value;
  chosenVariables.value = undefined;
  chosenVersions.value = [];
  isAskedFor.value =
    loaded !== undefined &&
    loaded.samples.length <= unasked.samples &&
    allLayers(loaded).every(({ values }) => values.length <= unasked.values);
});

/** Those shown beside the batch variables. */
export const otherVariables = computed(() => {
  const usable = (cohort.value?.outcomes ?? []).filter(({ events }) => !events).map(({ name }) => name);
  const chosen = chosenVariables.value;
  return chosen ? usable.filter((name) => chosen.includes(name)) : usable.slice(0, variablesAtFirst);
});

export const versionKey = ({ layer, asRead }: MatrixVersion): string =>
  `${asRead ? "read" : "used"}:${layer}`;

/** Each layer as it is used and, where that differs, as it was read. */
export const versions = computed(() =>
  (cohort.value ? allLayers(cohort.value) : []).flatMap(({ name: layer }): MatrixVersion[] => [
    { layer, asRead: false },
    ...(stepsFor(analysis.value.preparation.steps, layer).length > 0 ? [{ layer, asRead: true }] : []),
  ]),
);

export const shownVersions = computed(() => {
  const [first = versions.value.at(0), second] = chosenVersions.value.map((key) =>
    versions.value.find((version) => versionKey(version) === key),
  );
  return [...new Set([first, second])].filter((version) => version !== undefined);
});

const matricesKey = computed(() => JSON.stringify([analysis.value.preparation, shownVersions.value]));
const variablesKey = computed(() => JSON.stringify([analysis.value.batch, otherVariables.value]));
const umapKey = computed(() => {
  const { seed, compare } = analysis.value;
  return [seed, compare.umapNeighbours, compare.umapMinDistance].join();
});

function requests(): BatchRequest[] {
  const study = { cohort: cohort.value!, analysis: analysis.value, variables: otherVariables.value };
  return shownVersions.value.map((version) => ({ ...study, ...version }));
}

export const checks = new Follower<BatchCheck[]>(
  () => [cohort.value, matricesKey.value, variablesKey.value],
  ({ signal, onProgress }) =>
    Promise.all(
      requests().map((request) => engines.checks.call("batchCheck", request, { signal, onProgress })),
    ),
);

export const umaps = new Follower<Matrix[]>(
  () => [cohort.value, matricesKey.value, umapKey.value],
  ({ signal, onProgress }) =>
    Promise.all(
      requests().map((request) => engines.checks.call("batchUmap", request, { signal, onProgress })),
    ),
);

/** To be called in an effect while the panel is shown. */
export function followChoices(): void {
  if (!isAskedFor.value || shownVersions.value.length === 0) return;
  checks.follow();
  if (checks.current.value) umaps.follow();
}
