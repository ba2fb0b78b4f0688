export type { PathwaySettings } from "../analysis/pathways.ts";
export type { Collection, GeneSet, Knowledge, Mapping, Network } from "./knowledge.ts";
export { availableScorings, pathwayMethods } from "./methods.ts";
export type { Matching, PathwayRequest, PathwayScores } from "./operations.ts";
export type { Overlap } from "./overlap.ts";
