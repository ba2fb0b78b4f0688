// The layers that a tree is shown and explained with: those that were measured, and their pathway scores.
import type { Layer } from "../cohort.ts";
import type { Job } from "../job.ts";
import type { Study } from "../study.ts";
import { parseScoring, shownScoring, type Scoring } from "./methods.ts";
import { MismatchError } from "./plan.ts";
import { scoreLayer, type ScoredLayer } from "./scores.ts";

/** Scores each layer that the gene sets are about. It is an error if they are about none. */
export function scoreLayers(
  job: Job,
  study: Study,
  layers: Layer[],
  scoring: Scoring,
): Map<Layer, ScoredLayer> {
  const scored = new Map<Layer, ScoredLayer>();
  const mismatches: MismatchError[] = [];
  for (const layer of layers) {
    try {
      scored.set(layer, scoreLayer(job, study, layer, scoring));
    } catch (error) {
      if (!(error instanceof MismatchError)) throw error;
      mismatches.push(error);
    }
  }
  if (scored.size > 0) return scored;
  throw mismatches.at(0) ?? new Error("Pathway scores need an omics table, not only distances or a tree.");
}

/** A layer that shapes the tree cannot be passed over in silence. */
export function scoreTreeLayers(job: Job, study: Study, layers: Layer[], scoring: Scoring): ScoredLayer[] {
  const scored = scoreLayers(job, study, layers, scoring);
  const other = layers.find((layer) => !scored.has(layer));
  if (!other) return [...scored.values()];
  throw new Error(
    `"${other.name}" has too few genes of the sets to be scored. Give it a weight of 0, or hold it out.`,
  );
}

export interface ShownLayer {
  layer: Layer;
  /** Scores are as circular as the layer that they come from, so only a held-out layer's are held out. */
  heldOut: boolean;
}

/** Scores come first, since they were asked for. */
export function shownLayers(job: Job, study: Study): ShownLayer[] {
  const { layers, heldOut = [] } = study.cohort;
  const scoring = shownScoring(study.analysis);
  const scored =
    scoring === undefined
      ? undefined
      : scoreLayers(job, study, [...layers, ...heldOut], parseScoring(scoring));
  const withScores = (measured: Layer[], isHeldOut: boolean): ShownLayer[] =>
    [...measured.flatMap((layer) => scored?.get(layer)?.layer ?? []), ...measured].map((layer) => ({
      layer,
      heldOut: isHeldOut,
    }));
  return [...withScores(layers, false), ...withScores(heldOut, true)];
}
