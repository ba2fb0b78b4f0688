// How the figure is shown. None of it changes a result, so none of it is part of the analysis.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Cohort } from "../../engine/cohort.ts";
import { allLayers } from "../../engine/preparation/find-layer.ts";
import type { Subgroups } from "../../engine/subgroups/results.ts";
import { defaultTrackNames, outcomeTrack } from "../../figures/subgroups/outcome-tracks.ts";
import { defaultLook, type Found, type Scene, type Selected } from "../../figures/subgroups/scene.ts";
import { alignValues, clusteringTrack, type Track } from "../../figures/subgroups/tracks.ts";
import { clusterTracks, cohort } from "../state.ts";
import { treeKey } from "./keys.ts";
import { cut, cutGroups, heatmaps, judging, shownSubgroups, stability, subgroups } from "./runs.ts";

export const look = signal(defaultLook);
export const selected = signal<Selected | undefined>(undefined);
/** The table's row under the pointer, which the figure shows in place of the selection. */
export const pointed = signal<Selected | undefined>(undefined);
export const explaining = signal(false);
export const found = signal<Found | undefined>(undefined);
/** The outcomes to draw, from the top; until the user chooses, `defaultTrackNames`. */
export const chosenTracks = signal<string[] | undefined>(undefined);

export function explain(choice?: Selected): void {
  batch(() => {
    selected.value = choice;
    explaining.value = choice !== undefined;
  });
}

// In another tree, the same name is another split.
effect(() => {
  void [cohort.value, treeKey.value];
  explain(undefined);
  pointed.value = undefined;
});

effect(() => {
  void cohort.value;
  found.value = chosenTracks.value = cutGroups.value = undefined;
});

export const trackNames = computed(() => {
  const result = shownSubgroups.value;
  return chosenTracks.value ?? (result ? defaultTrackNames(result) : []);
});

/** The heatmaps of pathway scores, which are all that the page has of them. */
export const scoreHeatmaps = computed(() => {
  const loaded = cohort.value ? allLayers(cohort.value) : [];
  return heatmaps.current.value?.filter(({ layer }) => !loaded.some(({ name }) => name === layer)) ?? [];
});

function featureTrack(wanted: Found | undefined, result: Subgroups, data: Cohort): Track[] {
  if (!wanted || "sample" in wanted) return [];
  const scores = scoreHeatmaps.value.find(({ layer }) => layer === wanted.layer);
  const row = scores?.features.indexOf(wanted.feature) ?? -1;
  if (scores && row >= 0 && scores.zScores.columns === result.samples.length) {
    const { columns, values } = scores.zScores;
    return [
      {
        name: wanted.feature,
        type: "numeric",
        values: values.subarray(row * columns, (row + 1) * columns),
        untested: true,
      },
    ];
  }
  const layer = allLayers(data).find(({ name }) => name === wanted.layer);
  const column = layer?.features.indexOf(wanted.feature) ?? -1;
  if (!layer || column < 0) return [];
  const values = alignValues(
    result.samples,
    data.samples,
    (i) => layer.values[i * layer.features.length + column],
  );
  return [{ name: wanted.feature, type: "numeric", values, untested: true }];
}

const tracks = computed((): Track[] => {
  const [result, data, labels] = [shownSubgroups.value, cohort.value, cut.current.value];
  if (!result || !data) return [];
  return [
    ...(labels ? [clusteringTrack(`Cut into ${cutGroups.peek()}`, labels)] : []),
    ...clusterTracks.value.map(({ name, samples, labels }) =>
      clusteringTrack(
        name,
        alignValues(result.samples, samples, (i) => labels[i]),
      ),
    ),
    ...trackNames.value.flatMap((name) => outcomeTrack(name, result, data)),
    ...featureTrack(found.value, result, data),
  ];
});

const shownHeatmaps = computed(() => heatmaps.current.value ?? []);

export const scene = computed((): Scene | undefined => {
  const result = shownSubgroups.value;
  const upToDate = result === subgroups.current.value;
  if (!result) return undefined;
  return {
    result,
    judging: judging.value,
    tracks: tracks.value,
    heatmaps: shownHeatmaps.value,
    look: look.value,
    stability: upToDate ? stability.current.value : undefined,
    selected: pointed.value ?? selected.value,
    found: found.value,
    cutGroups: cut.current.value && cutGroups.value,
  };
});
