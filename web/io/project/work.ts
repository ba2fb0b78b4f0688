// Open work, as the app and the command line hand it to a project or a report.
import type { Analysis } from "../../engine/analysis/analysis.ts";
import type { ModuleSettings } from "../../engine/analysis/modules.ts";
import type { BatchCheck } from "../../engine/batch/results.ts";
import type { Cohort } from "../../engine/cohort.ts";
import type { Comparison } from "../../engine/compare/results.ts";
import { subsetCohort } from "../../engine/preparation/subset.ts";
import { testLabel } from "../../engine/subgroups/evidence.ts";
import type { Association, Subgroups } from "../../engine/subgroups/results.ts";
import type { ReadingReport } from "../read/report.ts";
import type { Source } from "../read/source.ts";
import type { Project, SavedRun } from "./schema.ts";

export type Results = Partial<Omit<Project, "software" | "files" | "readAs" | "analysis" | "subgroups">> & {
  subgroups?: Subgroups;
};

export interface Work extends Results {
  sources: Source[];
  cohort: Cohort;
  report: ReadingReport;
  analysis: Analysis;
  /** The cohort in which the findings were retested. */
  second?: { sources: Source[]; report?: ReadingReport };
  /** What the `pathways`, `modules` and `batch` commands worked out. A report tells of them, and a project does not hold them. */
  scoring?: string;
  modules?: ModuleSettings;
  batchChecks?: BatchCheck[];
}

export function storedSubgroups(result: Subgroups): NonNullable<Project["subgroups"]> {
  return { ...result, outcomes: result.outcomes.map(({ name }) => name) };
}

/** `cohort` must be the one that the result was saved with. */
export function restoredSubgroups(saved: NonNullable<Project["subgroups"]>, cohort: Cohort): Subgroups {
  const positions = new Map(cohort.samples.map((sample, i) => [sample, i]));
  const kept = saved.samples.map((sample) => positions.get(sample) ?? -1);
  const { outcomes } = subsetCohort({ samples: cohort.samples, layers: [], outcomes: cohort.outcomes }, kept);
  const byName = new Map(outcomes.map((outcome) => [outcome.name, outcome]));
  return { ...saved, outcomes: saved.outcomes.flatMap((name) => byName.get(name) ?? []) };
}

/** The names of the user's own tests behind these results. A project never holds their code. */
export function ownTestNames(associations: Association[] = []): string[] {
  return [...new Set(associations.map(({ test }) => test))].filter(
    (test) => test && testLabel(test) === test,
  );
}

/** A hidden run keeps its place, with no pipelines. */
export function rankedRuns(runs: SavedRun[]): Comparison[] {
  return runs.map(({ comparison, hidden }) => (hidden ? { ...comparison, results: [] } : comparison));
}
