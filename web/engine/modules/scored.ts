import { matchModules } from "../compare/inputs.ts";
import type { SampleTable } from "../compare/results.ts";
import type { Job } from "../job.ts";
import type { Study } from "../study.ts";
import { findModules } from "./find.ts";

/** The eigengenes behind a comparison's module score: those given, those of the analysis's modules, or none. */
export function scoredModules(
  job: Job,
  study: Study,
  given: SampleTable | undefined,
): ReturnType<typeof matchModules> {
  const { samples } = study.cohort;
  if (!study.analysis.modules.scored) return matchModules(given, samples);
  if (given) throw new Error("The module score takes either a table of eigengenes or modules, not both.");
  const found = findModules(job, study);
  if (found.modules.length === 0) throw new Error(`There can be no module score. ${found.notes[0]}`);
  const { modules, notes } = matchModules(found.eigengenes, samples);
  return { modules, notes: [...found.notes, ...notes] };
}
