export { paretoFronts } from "./fronts.ts";
export { applyUpdate, countFits, pipelineLabel, resampleValues, wholeCohortLabels } from "./grid.ts";
export { indices, type Direction } from "./indices.ts";
export { clusterers, embeddings, resamplingSchemes } from "./methods.ts";
export { metrics, outcomeMetrics, type Metric } from "./metrics.ts";
export type * from "./requests.ts";
export type * from "./results.ts";
export { scoreComparison, type Objective, type ScoredPipeline, type Scores } from "./scoring.ts";
