export type { BatchRequest } from "./check.ts";
export { batchesFollowed } from "./followed.ts";
export { dscGuide, type BatchCheck, type MatrixVersion, type VariableCheck } from "./results.ts";
