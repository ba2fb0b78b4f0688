// What the explaining operations return. A number that cannot be computed is NaN.
import type { Matrix, Outcome } from "../cohort.ts";
import type { Estimate } from "../subgroups/results.ts";

/** A side of a split, a cluster, or any other set of samples. */
export interface SampleGroup {
  name: string;
  samples: string[];
}

export interface Spread {
  /** One for each of the group's samples; NaN is missing. */
  values: Float64Array;
  known: number;
  mean: number;
  sd: number;
  least: number;
  /** The whiskers end at the farthest values within 1.5 interquartile ranges of the box. */
  lowerWhisker: number;
  lowerQuartile: number;
  median: number;
  upperQuartile: number;
  upperWhisker: number;
  most: number;
}

export interface LevelCounts {
  known: number;
  /** One for each level. */
  counts: Int32Array;
}

/** A Kaplan–Meier curve. The arrays have one entry for each distinct follow-up time. */
export interface SurvivalCurve {
  known: number;
  totalEvents: number;
  time: Float64Array;
  atRisk: Int32Array;
  events: Int32Array;
  censored: Int32Array;
  survival: Float64Array;
  /** The pointwise 95% band. */
  lower: Float64Array;
  upper: Float64Array;
  /** NaN where the curve, or an edge of its band, stays above one half. */
  median: Estimate;
}

interface Described<Kind, Statistics> extends Pick<Outcome, "name" | "type"> {
  kind: Kind;
  /** In the order of the request's groups. */
  groups: Statistics[];
}

export type NumericDescription = Described<"spread", Spread>;
export type LevelDescription = Described<"levels", LevelCounts> & { levels: string[] };
export type SurvivalDescription = Described<"survival", SurvivalCurve>;

/** One variable, group by group. */
export type Description = NumericDescription | LevelDescription | SurvivalDescription;

/** Left against right, with one entry for each feature of a layer. */
export interface FeatureStatistics {
  knownLeft: Float64Array;
  knownRight: Float64Array;
  meanLeft: Float64Array;
  meanRight: Float64Array;
  medianLeft: Float64Array;
  medianRight: Float64Array;
  /** The left mean minus the right. */
  difference: Float64Array;
  /** The difference over the pooled standard deviation (Cohen's d); infinite if neither side varies. */
  standardised: Float64Array;
  /** The difference over the sum of the sides' standard deviations. */
  signalToNoise: Float64Array;
  /** The chance that a left sample has the higher value, counting a tie as one half. */
  auc: Float64Array;
}

/** Two-sided p-values, and Benjamini–Hochberg's adjustment of each over the layer's features. */
export interface FeatureTests {
  pWelch: Float64Array;
  qWelch: Float64Array;
  pWilcoxon: Float64Array;
  qWilcoxon: Float64Array;
}

export const driverRankings = ["effect", "auc"] as const;
export type DriverRanking = (typeof driverRankings)[number];

export interface LayerDrivers {
  layer: string;
  heldOut: boolean;
  features: string[];
  statistics: FeatureStatistics;
  /** Only for a held-out layer. The other layers made the groups, so testing them would be circular. */
  tests?: FeatureTests;
  /** Every feature's index, the strongest first, whichever side it is higher on. */
  ranking: Int32Array;
  /** A row for each of the first features of `ranking`: the left samples, then the right, as z-scores over both. */
  top: Matrix;
}
