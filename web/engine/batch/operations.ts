import { batchCheck, batchUmap } from "./check.ts";

export const batchOperations = { batchCheck, batchUmap };
