// What a grid means before it runs, and how its results are gathered. Pure, so the page can use it.
import type { CompareSettings } from "../analysis/compare.ts";
import type { Cohort } from "../cohort.ts";
import { choosesOwnK, clusterers, embeddingLabel } from "./methods.ts";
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

export function listPipelines(grid: Grid, datasets: string[]): Pipeline[] {
  const { embeddings, methods, k: counts } = tidyGrid(grid);
  return datasets.flatMap((dataset) =>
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
  const { embeddings, methods, k } = tidyGrid(settings);
  const solutions = methods.reduce((sum, method) => sum + (choosesOwnK(method) ? 1 : k.length), 0);
  const pipelines = datasets * embeddings.length * solutions;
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
  const parts = [embeddingLabel(embedding), clusterers[method].label];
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
