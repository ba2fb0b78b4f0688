import type { CompareSettings } from "../analysis/compare.ts";
import type { Matrix, Outcome } from "../cohort.ts";
import type { Learned } from "../fusion/results.ts";
import type { ClustererName } from "./methods.ts";
import type { Metric } from "./metrics.ts";

/** Numbers about samples, which are matched to the cohort's by name. */
export interface SampleTable {
  samples: string[];
  columns: string[];
  /** Sample by sample. NaN is missing. */
  values: Float64Array;
}

export interface Pipeline {
  /** A layer's name, or those of integrated layers as `a + b`. */
  dataset: string;
  /** Such as `none` or `pca:5`. */
  embedding: string;
  method: ClustererName;
  /** Undefined if the method chooses it; the metric `clusters` then tells what it chose. */
  k: number | undefined;
}

/** The samples of one fit. Both count from 1, and fold 0 is the whole cohort. The first is always that. */
export interface Resample {
  repeat: number;
  fold: number;
}

export interface PipelineResult extends Pipeline {
  /** Its place in the grid. */
  index: number;
  /** For each of the run's metrics, over the resamples that have a value, the whole cohort left out. */
  means: Float64Array;
  sds: Float64Array;
  counts: Int32Array;
  /** Metric m of resample r is at r × metrics + m. It is the p-value, where the mean is a rejection rate. */
  values: Float64Array;
  /** Sample i in resample r is at r × samples + i: its cluster from 0, or −1 if left out or failed. */
  labels: Int16Array;
  /** `resample` is a position in the run's resamples. */
  failures: { resample: number; reason: string }[];
  /** For each resample, what the method chose, such as a mixture's covariance model. Often empty. */
  choices: string[];
}

/** One run of a grid, whole or in part. */
export interface Comparison {
  /** Tells it from other runs in the same table. */
  name: string;
  samples: string[];
  seed: number;
  settings: CompareSettings;
  resamples: Resample[];
  metrics: Metric[];
  /** How many pipelines the grid has. */
  planned: number;
  /** Those that have finished, in the grid's order. */
  results: PipelineResult[];
  notes: string[];
}

/** The run with no results yet comes first, and then the results as they finish. See `applyUpdate`. */
export type ComparisonUpdate = { started: Comparison } | { finished: PipelineResult[] };

/** A pipeline among several runs: positions in the list of runs, and in that run's grid. */
export interface SolutionId {
  run: number;
  index: number;
}

export type ClusterTest = "chi-squared" | "anova" | "kruskal-wallis" | "cox";

/** One outcome against the whole cohort's clusters. */
export interface OutcomeTest {
  outcome: string;
  test: ClusterTest;
  /** Samples that have a cluster and the outcome, and for survival every covariate. */
  known: number;
  statistic: number;
  degrees: number;
  p: number;
  /** How often the best of all fitted pipelines does as well on a shuffled outcome. Never below `p`. */
  pSearch: number;
  /** No shuffle did as well, so `pSearch` is only an upper bound: show it as "≤". */
  pSearchIsBound: boolean;
  /** For survival, with and without the clusters; otherwise NaN. */
  concordance: number;
  concordanceCovariates: number;
}

export interface SearchTests {
  /** How many pipelines have a whole-cohort solution, which is what `pSearch` accounts for. */
  searched: number;
  permutations: number;
  /** Each whole-cohort fit, with every test that suits each outcome. Those of repeat 1 are the solutions. */
  solutions: (SolutionId & { repeat: number; tests: OutcomeTest[] })[];
}

export interface Consensus {
  /** The samples in display order: by cluster, and within it by average linkage on the consensus. */
  order: Int32Array;
  /**
   * The share of resamples in which two samples were together, among those that held both (else NaN).
   * With many samples, row r is the mean over order[⌊r n / rows⌋] up to order[⌊(r + 1) n / rows⌋].
   */
  matrix: Matrix;
}

/** A pipeline's clustering of the whole cohort. Arrays follow `samples`. */
export interface Solution extends Pipeline, Learned {
  samples: string[];
  /** From 0. */
  labels: Int32Array;
  sizes: Int32Array;
  /** The embedding's first two dimensions, or the first two principal components if it has fewer. */
  scatter: { x: Float64Array; y: Float64Array; xLabel: string; yLabel: string };
  silhouettes: Float64Array;
  consensus: Consensus;
  /** As they were tested: prepared, and censored at any cutoff. */
  outcomes: Outcome[];
  /** One for each of `outcomes`. */
  tests: OutcomeTest[];
  searched: number;
  permutations: number;
  notes: string[];
}
