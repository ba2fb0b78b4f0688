import type { Analysis } from "../analysis/analysis.ts";
import { layerMatrix, type Layer } from "../cohort.ts";
import type { Core } from "../core.ts";
import type { Job } from "../job.ts";
import { embeddings, parseEmbedding, type Embedding, type EmbeddingFamily } from "./methods.ts";

export type DatasetValues = Parameters<Core["embedDataset"]>[0];
type CoreEmbedding = Parameters<Core["embedDataset"]>[1];
type EmbeddingOptions = Parameters<Core["embedDataset"]>[2];

export function embeddingOptions({ seed, compare }: Pick<Analysis, "seed" | "compare">): EmbeddingOptions {
  const { umapNeighbours, umapMinDistance, perplexity } = compare;
  // Beside joint factors, each layer alone gets as many principal components.
  const pcas = compare.embeddings
    .map(parseEmbedding)
    .filter(({ family }) => family === "pca" || family === "factors");
  const mostComponents = pcas.reduce((most, { dimensions }) => Math.max(most, dimensions), 0);
  return { seed, mostComponents, umapNeighbours, umapMinDistance, perplexity };
}

/** Any embedding but a pathway score, whose points are given to the core. */
export function coreEmbedding({ family, dimensions }: Embedding): CoreEmbedding {
  return { family, dimensions, given: undefined };
}

export function layerValues(layer: Layer): DatasetValues {
  return { features: layerMatrix(layer), distances: new Float64Array(), layers: undefined };
}

/** Such as "PC 1", for `dimension` 0. */
export function axisLabel(family: EmbeddingFamily, dimension: number): string {
  return `${family === "pca" ? "PC" : family === "factors" ? "Factor" : embeddings[family].label} ${dimension + 1}`;
}

/** Says how many values are imputed and `where`, if there are any. */
export function imputationNotes({ name, values }: Layer, where: string): string[] {
  let missing = 0;
  for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) missing++;
  if (missing === 0) return [];
  const count = missing === 1 ? "1 missing value takes" : `${missing} missing values take`;
  return [`In "${name}", ${count} the feature's median ${where}.`];
}

/** A layer in an embedding such as `pca:5`, exactly as a comparison's whole-cohort fit sees it. */
export function embedLayer(
  job: Job,
  layer: Layer,
  name: string,
  analysis: Pick<Analysis, "seed" | "compare">,
): { layer: Layer; notes: string[] } {
  const embedding = parseEmbedding(name);
  if (embedding.family === "none") return { layer, notes: [] };
  const { columns, values } = job.core.embedDataset(
    layerValues(layer),
    coreEmbedding(embedding),
    embeddingOptions(analysis),
  );
  const features = Array.from({ length: columns }, (_, j) => axisLabel(embedding.family, j));
  return {
    layer: { name: layer.name, features, values },
    notes: imputationNotes(layer, `for ${embeddings[embedding.family].label}`),
  };
}
