export { fusionLimits, fusions, integrations, kernels } from "./methods.ts";
export type { FusionName, IntegrationName, KernelName } from "./methods.ts";
export type * from "./results.ts";
