// What the subgroup operations return. A number that cannot be computed is NaN.
import type { Matrix, Outcome, Tree } from "../cohort.ts";

/** A merge with enough samples on both sides to be tested. */
export interface Split {
  /** Such as `4vs5`: merge number `rank` from the root has the clusters 2 × rank and 2 × rank + 1. */
  name: string;
  rank: number;
  /** Its index in the tree's arrays. */
  merge: number;
  height: number;
  /** The left side is `nLeft` samples from position `start` of the tree's order; the right side follows. */
  start: number;
  nLeft: number;
  nRight: number;
}

/** With its 95% interval. */
export interface Estimate {
  value: number;
  lower: number;
  upper: number;
}

/** Left against right: differences are left − right, and ratios left / right. Empty if there is none. */
export type EffectKind = "mean difference" | "odds ratio" | "hazard ratio" | "Cramér's V" | "";

export interface TestResult {
  /** The test that was really run, as a name for `testLabel`. */
  test: string;
  statistic: number;
  p: number;
  /** How many samples on each side were used. */
  knownLeft: number;
  knownRight: number;
  effectKind: EffectKind;
  effect: Estimate;
  /** The mean difference in standard deviations. */
  standardised: Estimate;
  /** Why there is no p-value or no effect; otherwise empty. */
  note: string;
}

export function untested(test: string, note: string): TestResult {
  const none = { value: NaN, lower: NaN, upper: NaN };
  const unknown = { statistic: NaN, p: NaN, effect: none, standardised: none };
  return { test, note, knownLeft: 0, knownRight: 0, effectKind: "", ...unknown };
}

export interface Association extends TestResult {
  split: string;
  /** An outcome's name, a held-out layer's, or `a + b` for the user's own test of several outcomes. */
  outcome: string;
  /** p × splits: the SGI paper's rule, which protects one outcome at a time. */
  pAdjusted: number;
  /** p × splits × outcomes. */
  pStudy: number;
  /** Westfall–Young, over all splits and outcomes. */
  pPermutation: number;
  /** Benjamini–Hochberg, over all splits and outcomes. */
  pFdr: number;
}

/** A batch variable at a split. It is a warning, never a finding. */
export interface BatchTest extends TestResult {
  split: string;
  variable: string;
  /** p × splits: the lenient rule, since a missed batch effect costs more than a needless warning. */
  pAdjusted: number;
}

export interface Subgroups {
  /** After preparation. The tree and the outcomes follow this order. */
  samples: string[];
  /** The outcomes that were tested. */
  outcomes: Outcome[];
  tree: Tree;
  minSize: number;
  /** From the root down. */
  splits: Split[];
  /** Split by split, one for each outcome and held-out layer. */
  associations: Association[];
  /** For each batch variable, one a split. */
  batchTests?: BatchTest[];
  /** What was done to the data, and anything else that the reader should know. */
  notes: string[];
}

export interface LayerHeatmap {
  layer: string;
  heldOut: boolean;
  /** The features shown, from top to bottom: the most variable, in the order of their own tree. */
  features: string[];
  totalFeatures: number;
  /** One row for each feature shown, as z-scores; one column a sample, in the order of `Subgroups.samples`. */
  zScores: Matrix;
}

/** How well a split's sides come back in trees regrown on resamples: mean best Jaccard overlap, 0 to 1. */
export interface SplitStability {
  split: string;
  left: number;
  right: number;
  /** The mean over resamples of the worse side. */
  stability: number;
}

export interface Stability {
  /** How many resamples the numbers rest on: none for a ready tree, which cannot be regrown. */
  resamples: number;
  splits: SplitStability[];
}

export interface RetestedFinding {
  discovery: Association;
  validation: TestResult;
  /** The validation p-value × the findings retested. */
  pAdjusted: number;
  sameDirection: boolean;
  /** Same direction, and `pAdjusted` within the threshold. */
  replicated: boolean;
}

export interface Validation {
  samples: string[];
  /** For each split, each new sample's cluster number there, or 0 if it did not reach that split. */
  clusters: { split: string; cluster: Int32Array }[];
  findings: RetestedFinding[];
  /** Shared features, absent outcomes and the like, in plain sentences. */
  notes: string[];
}
