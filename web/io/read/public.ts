export type { ReadingInput, ReadingSettings } from "../../engine/analysis/reading.ts";
export { forSecondCohort } from "./choices.ts";
export { fileLimits } from "./limits.ts";
export { readNumericTable, type NumericTable } from "./numeric-table.ts";
export { inspectFiles, readCohort, type Reading, type ReadOptions } from "./read.ts";
export type * from "./report.ts";
export type { Source } from "./source.ts";
