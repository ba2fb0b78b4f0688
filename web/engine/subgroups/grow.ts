// From a study to its distances, tree and valid splits, each computed once.
import type { Distances } from "#core/single";
import type { SubgroupSettings } from "../analysis/subgroups.ts";
import { layerMatrix, type Layer, type Matrix, type Tree } from "../cohort.ts";
import { embeddingOptions, embedLayer } from "../compare/embedding.ts";
import { parseEmbedding } from "../compare/methods.ts";
import { withHandle, type Core } from "../core.ts";
import type { Job } from "../job.ts";
import { scoreLayer } from "../pathways/scores.ts";
import type { Study } from "../study.ts";
import type { Split } from "./results.ts";

/** Up to this many samples the distances outlive the tree that is grown from them: 256 MB. */
const keptDistancesLimit = 8000;

export interface WeightedLayer {
  layer: Layer;
  weight: number;
}

/** The layers that shape the tree, with weights that sum to 1. */
export function weightedLayers(
  layers: Layer[],
  { weights = layers.map(() => 1) }: SubgroupSettings,
): WeightedLayer[] {
  if (weights.length !== layers.length) {
    throw new Error(
      `Give one weight for each omics layer: there are ${weights.length} for ${layers.length}.`,
    );
  }
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (total === 0 && layers.length > 0) throw new Error("At least one layer needs a weight above 0.");
  return layers.map((layer, i) => ({ layer, weight: weights[i] / total })).filter(({ weight }) => weight > 0);
}

/** One layer keeps its scale. Of several, each is divided by its largest distance among the first `samples`. */
export function fuseDistances(
  core: Core,
  layers: { matrix: () => Matrix; weight: number }[],
  distance: string,
  samples: number,
): Distances {
  const [first, ...others] = layers;
  const total = core.computeDistances(first.matrix(), distance);
  try {
    if (others.length > 0) core.scaleToWeight(total, first.weight, samples);
    for (const { matrix, weight } of others) {
      withHandle(core.computeDistances(matrix(), distance), (layer) => {
        core.scaleToWeight(layer, weight, samples);
        core.addDistances(total, layer);
      });
    }
    return total;
  } catch (error) {
    total.delete();
    throw error;
  }
}

function treeLayers(job: Job, study: Study): { layers: WeightedLayer[]; notes: string[] } {
  const { cohort, analysis } = study;
  if (cohort.tree || cohort.distances) return { layers: [], notes: [] };
  const { embedding } = analysis.subgroups;
  const weighted = weightedLayers(cohort.layers, analysis.subgroups);
  const layers = weighted.map(({ layer }) => layer);
  const inputs = [embedding, analysis.seed, JSON.stringify(embeddingOptions(analysis)), ...layers];
  const { scoring } = parseEmbedding(embedding);
  const embedded = scoring
    ? layers.map((layer) => scoreLayer(job, study, layer, scoring))
    : job.memo.get("embedded", inputs, () => {
        if (embedding !== "none") job.stage("Embedding the samples", cohort.samples);
        return layers.map((layer) => embedLayer(job, layer, embedding, analysis));
      });
  return {
    layers: weighted.map(({ weight }, i) => ({ layer: embedded[i].layer, weight })),
    notes: embedded.flatMap(({ notes }) => notes),
  };
}

function distanceInputs({ cohort, analysis }: Study, layers: WeightedLayer[]): unknown[] {
  const fused = layers.flatMap(({ layer, weight }) => [layer.values, weight]);
  return [cohort.samples.length, cohort.distances ?? analysis.subgroups.distance, ...fused];
}

/** The memo owns them. */
export function studyDistances(job: Job, study: Study, layers = treeLayers(job, study).layers): Distances {
  const { samples, distances } = study.cohort;
  return job.memo.get("distances", distanceInputs(study, layers), () => {
    if (distances) return job.core.givenDistances(samples.length, distances);
    const matrices = layers.map(({ layer, weight }) => ({
      weight,
      matrix() {
        job.stage(`Measuring distances${layers.length > 1 ? ` in ${layer.name}` : ""}`, samples);
        return layerMatrix(layer);
      },
    }));
    return fuseDistances(job.core, matrices, study.analysis.subgroups.distance, samples.length);
  });
}

function growTree(job: Job, study: Study, layers: WeightedLayer[]): Tree {
  const { core, memo } = job;
  const { linkage } = study.analysis.subgroups;
  const distances = studyDistances(job, study, layers);
  job.stage("Growing the tree");
  if (memo.lasting && study.cohort.samples.length <= keptDistancesLimit) {
    return withHandle(core.copyDistances(distances), (copy) => core.useUpForTree(copy, linkage));
  }
  try {
    return core.useUpForTree(distances, linkage);
  } finally {
    memo.forget("distances");
  }
}

export interface GrownTree {
  tree: Tree;
  minSize: number;
  splits: Split[];
  notes: string[];
}

export function studyTree(job: Job, study: Study): GrownTree {
  const { core, memo } = job;
  const { cohort, analysis } = study;
  const { layers, notes } = treeLayers(job, study);
  const given = cohort.tree;
  const tree = given
    ? memo.get("tree", [given], () => core.makeTree(given.left, given.right, given.height))
    : memo.get("tree", [analysis.subgroups.linkage, ...distanceInputs(study, layers)], () =>
        growTree(job, study, layers),
      );
  const minSize = analysis.subgroups.minSize ?? core.defaultMinSize(cohort.samples.length);
  return { tree, minSize, splits: core.validSplits(tree, minSize), notes };
}
