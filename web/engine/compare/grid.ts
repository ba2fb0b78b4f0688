// What a grid means before it runs, and how its results are gathered. Pure, so the page can use it.
import type { CompareSettings } from "../analysis/compare.ts";
import type { Cohort } from "../cohort.ts";
import { integrates, jointName, type IntegrationName } from "../fusion/methods.ts";
import { choosesOwnK, clusterers, embeddingLabel, readEmbedding, type ClustererName } from "./methods.ts";
import type { Comparison, ComparisonUpdate, Pipeline, PipelineResult } from "./results.ts";

/** Past these a grid is refused. `bytes` is the size of its results. */
export const gridLimits = { pipelines: 20_000, fits: 1_000_000, bytes: 2e8 } as const;

export const givenDistancesName = "distances";

/** Each layer is a dataset, and so is a ready distance matrix. */
export function datasetNames({ layers, distances }: Pick<Cohort, "layers" | "distances">): string[] {
  return [...layers.map(({ name }) => name), ...(distances ? [givenDistancesName] : [])];
}

type Grid = Pick<CompareSettings, "embeddings" | "methods" | "k">;

const distinct = <T>(values: T[]): T[] => [...new Set(values)];

/** With repeats dropped, and k ascending. */
export function tidyGrid({ embeddings, methods, k }: Grid): Grid {
  return {
    embeddings: distinct(embeddings),
    methods: distinct(methods),
    k: distinct(k).sort((a, b) => a - b),
  };
}

const isFactors = (embedding: string): boolean => readEmbedding(embedding)?.family === "factors";

/** Whether a pipeline works on the layers together. */
export function isJoint({ embedding, method }: Pick<Pipeline, "embedding" | "method">): boolean {
  return integrates(method) || isFactors(embedding);
}

export function hasJointPipelines({ embeddings = [], methods = [] }: Partial<Grid>): boolean {
  return methods.some(integrates) || embeddings.some(isFactors);
}

/** In place of the default ones: a layer alone would always win on the silhouette in itself. */
export const jointObjectives = [
  { metric: "stability_jaccard", weight: 1 },
  { metric: "silhouette_layers", weight: 1 },
];

/** Each of its embeddings goes with each of its methods. */
export interface GridPart extends Pick<Grid, "embeddings" | "methods"> {
  dataset: string;
  joint: boolean;
}

/** The nearest that one layer has to each integration. */
const counterparts: Record<IntegrationName, ClustererName> = {
  snf: "spectral",
  anf: "spectral",
  "average-kernel": "kernel-kmeans",
  "mkkm-mr": "kernel-kmeans",
  intnmf: "kmeans",
};

/**
 * The integrations come first, and take no embedding. Each layer alone stands beside them, with PCA in place
 * of joint factors and, if only integrations were chosen, with their counterparts.
 */
export function gridParts(grid: Grid, datasets: string[]): GridPart[] {
  const { embeddings, methods } = tidyGrid(grid);
  const layers = datasets.filter((name) => name !== givenDistancesName);
  const [integrating, usual] = [methods.filter(integrates), methods.filter((method) => !integrates(method))];
  const together = { dataset: jointName(layers), joint: true };
  const alone =
    datasets.length > 1
      ? {
          embeddings: distinct(embeddings.map((name) => name.replace(/^factors:/, "pca:"))),
          methods: usual.length > 0 ? usual : distinct(integrating.map((method) => counterparts[method])),
        }
      : { embeddings: embeddings.filter((name) => !isFactors(name)), methods: usual };
  return [
    { ...together, embeddings: ["none"], methods: integrating },
    {
      ...together,
      embeddings: embeddings.filter(isFactors),
      methods: usual.length > 0 ? usual : ["kmeans" as const],
    },
    ...datasets.map((dataset) => ({ dataset, joint: false, ...alone })),
  ].filter((part) => datasets.length > 0 && part.embeddings.length > 0 && part.methods.length > 0);
}

export function listPipelines(grid: Grid, datasets: string[]): Pipeline[] {
  const counts = tidyGrid(grid).k;
  return gridParts(grid, datasets).flatMap(({ dataset, embeddings, methods }) =>
    embeddings.flatMap((embedding) =>
      methods.flatMap((method) =>
        (choosesOwnK(method) ? [undefined] : counts).map((k) => ({ dataset, embedding, method, k })),
      ),
    ),
  );
}

/** `fits` counts each pipeline on each resample, and on the whole cohort in each repeat. */
export function countFits(
  settings: Grid & Pick<CompareSettings, "folds" | "repeats">,
  datasets: number,
  resamples = settings.repeats * (settings.folds + 1),
): { pipelines: number; fits: number } {
  const { k } = tidyGrid(settings);
  const pipelines = gridParts(settings, Array<string>(datasets).fill(""))
    .flatMap(({ embeddings, methods }) =>
      methods.map((method) => embeddings.length * (choosesOwnK(method) ? 1 : k.length)),
    )
    .reduce((sum, count) => sum + count, 0);
  return { pipelines, fits: pipelines * resamples };
}

/** The run so far, as a new value. */
export function applyUpdate(run: Comparison | undefined, update: ComparisonUpdate): Comparison {
  if ("started" in update) return update.started;
  if (!run) throw new Error("Results arrived before their comparison had started.");
  return { ...run, results: [...run.results, ...update.finished].sort((a, b) => a.index - b.index) };
}

/** Such as "PCA 5, Ward, k = 3". */
export function pipelineLabel({ embedding, method, k }: Pipeline): string {
  const parts = [...(integrates(method) ? [] : [embeddingLabel(embedding)]), clusterers[method].label];
  return [...parts, ...(k === undefined ? [] : [`k = ${k}`])].join(", ");
}

/** The whole cohort's clusters, from 0. Undefined if that fit failed. */
export function wholeCohortLabels(run: Comparison, { labels }: PipelineResult): Int32Array | undefined {
  return labels[0] < 0 ? undefined : Int32Array.from(labels.subarray(0, run.samples.length));
}

/** One metric in each resample but the whole cohort. NaN where it is missing, and always for PAC. */
export function resampleValues(run: Comparison, { values }: PipelineResult, key: string): number[] {
  const column = run.metrics.findIndex((metric) => metric.key === key);
  return run.resamples.flatMap(({ fold }, r) =>
    fold === 0 ? [] : [column < 0 ? NaN : values[r * run.metrics.length + column]],
  );
}
