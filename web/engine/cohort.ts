import type { Knowledge } from "./pathways/knowledge.ts";

/** Patients' omics and clinical data, paired. Every array in it follows the order of `samples`. */
export interface Cohort {
  samples: string[];
  /** The omics that samples are clustered on. May be empty if `distances` or `tree` is given. */
  layers: Layer[];
  /** Omics that explain and test the subgroups without shaping them. A sample they lack is a row of NaN. */
  heldOut?: Layer[];
  outcomes: Outcome[];
  /** Ready distances, used in place of the layers': pairs (0,1), (0,2), …, (1,2), …, as R's `dist`. */
  distances?: Float64Array;
  /** A ready tree, used in place of growing one. */
  tree?: Merges;
  /** Gene sets and a network, for pathway scores. */
  knowledge?: Knowledge;
}

export interface Layer {
  name: string;
  features: string[];
  /** Sample by sample: feature j of sample i is at i × features + j. NaN is missing. */
  values: Float64Array;
}

export const outcomeTypes = ["numeric", "binary", "categorical", "ordinal", "survival"] as const;
export type OutcomeType = (typeof outcomeTypes)[number];

export interface Outcome {
  name: string;
  type: OutcomeType;
  /** Measurements, indices into `levels`, or follow-up times. NaN is unknown. */
  values: Float64Array;
  /** For binary, categorical and ordinal outcomes. An odds ratio is that of the second level. */
  levels?: string[];
  /** For survival: 1 for an event, 0 if censored, NaN if unknown. */
  events?: Float64Array;
}

/** A binary tree. Nodes 0 … n − 1 are the samples and node n + m is merge m; children come first. */
export interface Merges {
  left: Int32Array;
  right: Int32Array;
  height: Float64Array;
}

export interface Tree extends Merges {
  /** The samples from left to right. */
  order: Int32Array;
  /** Merge m covers `size[m]` samples from position `start[m]` of `order`. */
  start: Int32Array;
  size: Int32Array;
}

/** Row by row. */
export interface Matrix {
  rows: number;
  columns: number;
  values: Float64Array;
}

/** What fits in WebAssembly's 4 GB, with room for the working copies. */
export const limits = { samples: 23_000, values: 100_000_000, outcomes: 5_000 } as const;

export function layerMatrix({ features, values }: Layer): Matrix {
  return { rows: values.length / features.length, columns: features.length, values };
}
