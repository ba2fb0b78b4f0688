import type { StudyRequest } from "../study.ts";
import type { Comparison, SampleTable, SolutionId } from "./results.ts";

export interface CompareRequest extends StudyRequest {
  /** The run's name; "Run 1" by default. */
  name?: string;
  /** One column a repeat, giving the fold that leaves each sample out. It replaces the scheme. */
  resamples?: SampleTable;
  /** One column a module's eigengene, for the module score. */
  modules?: SampleTable;
}

/** The outcomes, covariates and permutations come from the request, and the clusters from the runs. */
export interface SearchRequest extends StudyRequest {
  /** Everything that was tried, whole or cancelled. */
  runs: Comparison[];
}

/** The cohort and preparation must be those of the solution's run. */
export type SolutionRequest = SearchRequest & SolutionId;
