// The package's public interface.
export { parseAnalysis, type Analysis, type AnalysisInput } from "./engine/analysis/analysis.ts";
export { limits } from "./engine/cohort.ts";
export type { Cohort, Layer, Matrix, Merges, Outcome, OutcomeType, Tree } from "./engine/cohort.ts";
export * from "./engine/compare/public.ts";
export { createEngine, type Engine, type EngineOptions } from "./engine/engine.ts";
export * from "./engine/explain/public.ts";
export type { Listeners, Progress } from "./engine/job.ts";
export { distances, linkages, rules, tests } from "./engine/methods.ts";
export * from "./engine/preparation/public.ts";
export type { StudyRequest } from "./engine/study.ts";
export { evidenceFor, testLabel, type Evidence } from "./engine/subgroups/evidence.ts";
export type * from "./engine/subgroups/results.ts";
export * from "./io/read/public.ts";
export { toCsv, type Table } from "./io/write/csv.ts";
export * from "./io/write/subgroups.ts";
