// Takes a compared solution to the Subgroups view.
import { batch } from "@preact/signals";
import { parseAnalysis } from "../../engine/analysis/analysis.ts";
import { givenDistancesName, isJoint, pipelineLabel } from "../../engine/compare/grid.ts";
import { growsTree } from "../../engine/compare/methods.ts";
import type { SolutionRequest } from "../../engine/compare/requests.ts";
import type { Solution } from "../../engine/compare/results.ts";
import { clusterTracks, cohort, updateAnalysis, updateSettings, view } from "../state.ts";
import { rememberChoice } from "./SearchNotice.tsx";

/** With the dataset and the run, where there are several to tell apart. */
export function solutionName(
  { cohort, runs, run }: SolutionRequest,
  solution: Parameters<typeof pipelineLabel>[0],
): string {
  const severalDatasets = cohort.layers.length + Number(cohort.distances !== undefined) > 1;
  const parts = [
    runs.length > 1 && runs[run].name,
    severalDatasets && solution.dataset,
    pipelineLabel(solution),
  ];
  return parts.filter(Boolean).join(", ");
}

export function layUnderTree(request: SolutionRequest, solution: Solution): void {
  const { samples, labels } = solution;
  const name = solutionName(request, solution);
  batch(() => {
    clusterTracks.value = [
      ...clusterTracks.peek().filter((track) => track.name !== name),
      { name, samples, labels },
    ];
    view.value = "subgroups";
  });
}

/** Why the Subgroups view would not show this solution's own tree; undefined if it would. */
export function whyNoTree(solution: Solution): string | undefined {
  const { dataset, method } = solution;
  const { tree, distances, layers = [] } = cohort.value ?? {};
  if (!growsTree(method)) return "This method grows no tree.";
  if (tree) return "The Subgroups view shows the tree that you loaded.";
  if (distances)
    return dataset === givenDistancesName
      ? undefined
      : "The Subgroups view uses the distances that you loaded.";
  return isJoint(solution) || layers.some(({ name }) => name === dataset)
    ? undefined
    : `${dataset} is no longer among the layers.`;
}

/** Sets everything that shaped the solution's tree, and shows the solution's cut under it. */
export function openInSubgroups(request: SolutionRequest, solution: Solution): void {
  const { dataset, embedding, method } = solution;
  if (!growsTree(method)) return;
  const { seed, settings } = request.runs[request.run];
  const { distance, umapNeighbours, umapMinDistance, perplexity } = settings;
  const { preparation, pathways, fusion } = parseAnalysis(request.analysis);
  const { layers, distances } = cohort.peek()!;
  const isUsed = (name: string): boolean =>
    isJoint(solution) ? (settings.datasets?.includes(name) ?? true) : name === dataset;
  const weights =
    layers.length > 1 && !distances ? layers.map(({ name }) => Number(isUsed(name))) : undefined;
  batch(() => {
    updateAnalysis({ seed, preparation, pathways, fusion });
    updateSettings("compare", { umapNeighbours, umapMinDistance, perplexity });
    updateSettings("subgroups", { embedding, distance, linkage: method, weights, fusion: "weighted" });
    layUnderTree(request, solution);
    rememberChoice(solutionName(request, solution), solution);
  });
}
