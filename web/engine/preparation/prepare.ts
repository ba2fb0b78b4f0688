import type { PreparationSettings } from "../analysis/preparation.ts";
import type { Cohort } from "../cohort.ts";
import type { Job } from "../job.ts";

export interface Prepared {
  cohort: Cohort;
  /** What each step did, in plain sentences. */
  notes: string[];
  /** Prepares another cohort, which has the same layers and features, with what was fitted on this one. */
  applyTo: (other: Cohort) => Cohort;
}

export function prepareCohort(_job: Job, cohort: Cohort, _settings: PreparationSettings): Prepared {
  return { cohort, notes: [], applyTo: (other) => other };
}
