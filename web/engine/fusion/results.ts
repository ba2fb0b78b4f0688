import type { Matrix, Tree } from "../cohort.ts";

/** One kernel's part in MKKM-MR. The weights sum to 1. */
export interface KernelWeight {
  layer: string;
  /** The gene set of a pathway kernel, with PAMOGK's direction; otherwise empty. */
  pathway: string;
  weight: number;
}

export interface JointFactors {
  samples: string[];
  layers: string[];
  /** One row a sample, one column for each factor that the data support, from the one that explains most. */
  scores: Matrix;
  /** The share of each layer's variance (columns) that each factor (rows) explains, and that all do together. */
  explained: Matrix;
  totalExplained: Float64Array;
  /** The evidence lower bound after each iteration, less a constant. */
  bounds: Float64Array;
  notes: string[];
}

/** What an integration learned about the layers, if it learns anything. */
export interface Learned {
  weights?: KernelWeight[];
  factors?: JointFactors;
}

export interface Integration {
  samples: string[];
  /** From 0. SNF, ANF and IntNMF may use fewer than were asked for. */
  labels: Int32Array;
  notes: string[];
}

export interface OwnTree {
  layer: string;
  /** Whether it has a say in the fused tree. */
  fused: boolean;
  tree: Tree;
  /** For each of the `cuts`: the adjusted Rand index with this tree cut into as many groups. */
  agreement: number[];
  /** For each split: the share of samples that this layer alone puts on their side. 0.5 is chance. */
  placed: Float64Array;
  /** For each split: the share of this layer's variance within it that lies between its sides. */
  explained: Float64Array;
}

/** How the layers stand to the tree that was grown from them. */
export interface LayerTrees extends Learned {
  /** The fused tree's splits, from the root down. */
  splits: string[];
  /** The fused tree cut into 2, 3, … groups, numbered from 0 and from the left. */
  cuts: Int32Array[];
  layers: OwnTree[];
}

/** Which samples each omics file has. */
export interface LayerOverlap {
  files: {
    name: string;
    samples: number;
    /** How many more samples the cohort would have if this file did not have to hold them. */
    cost: number;
  }[];
  /** The cohort's samples, which every file has. */
  common: number;
  /** The samples that some file lacks, by which files have them; the largest group first. */
  partial: { has: boolean[]; samples: string[] }[];
}
