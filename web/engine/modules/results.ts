import type { SampleTable } from "../compare/results.ts";

export interface GeneModule {
  /** The user's name for it, or M1, M2, … from the largest down. */
  name: string;
  genes: string[];
  /** Each gene's Pearson correlation with the eigengene. */
  memberships: Float64Array;
  /** The eigengene's share of the genes' variance. */
  share: number;
}

export interface Modules {
  layer: string;
  modules: GeneModule[];
  /** One column a module. A sample that the layer lacks is a row of NaN. */
  eigengenes: SampleTable;
  /** How the modules came about, in sentences that can go into a paper's methods. */
  notes: string[];
}
