export * from "./baseline.ts";
export * from "./summary.ts";
