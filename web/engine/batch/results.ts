// What the batch check returns. A number that cannot be computed is NaN.
import type { Matrix, Outcome } from "../cohort.ts";

/** A DSC above this suggests a batch effect. */
export const dscGuide = 0.5;

export interface MatrixVersion {
  layer: string;
  /** Without the preparation's steps. Its sample filter still applies. */
  asRead: boolean;
}

export function versionLabel({ layer, asRead }: MatrixVersion): string {
  return asRead ? `${layer}, as read` : layer;
}

export interface VariableCheck {
  outcome: Outcome;
  isBatch: boolean;
  /** How many samples have it, and how many groups they fall in: 0 if it is numeric. */
  known: number;
  groups: number;
  /** The spread between its groups over the spread within them, on all features. */
  dsc: number;
  /** Its groups' mean silhouette width on all the components together. */
  silhouette: number;
  mostR2: number;
  /** For each component alone. */
  r2: Float64Array;
  silhouettes: Float64Array;
  /** Why a measure is missing; otherwise empty. */
  note: string;
}

export interface BatchCheck extends MatrixVersion {
  samples: string[];
  features: number;
  /** Up to ten unscaled principal components. A sample that the layer lacks is a row of NaN. */
  scores: Matrix;
  /** Each component's share of the variance. */
  shares: Float64Array;
  /** The batch variables first. */
  variables: VariableCheck[];
  notes: string[];
}
