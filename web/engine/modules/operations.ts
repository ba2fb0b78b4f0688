import type { Job } from "../job.ts";
import { openStudy, type StudyRequest } from "../study.ts";
import { findModules } from "./find.ts";
import type { Modules } from "./results.ts";

export const moduleOperations = {
  /** The modules that `analysis.modules` describes. There may be none. */
  modules(job: Job, request: StudyRequest): Modules {
    const study = openStudy(job, request);
    const found = findModules(job, study);
    return { ...found, notes: [...study.notes, ...found.notes] };
  },
};
