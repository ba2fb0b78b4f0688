export { withSteps, type PreparationStep, type SampleFilter } from "../analysis/preparation.ts";
export type { Advice } from "./advice.ts";
export type { LayerOverview, Overview, OverviewRequest } from "./operations.ts";
export { preparationSteps } from "./steps.ts";
export { subsetCohort } from "./subset.ts";
