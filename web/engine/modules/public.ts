export type { GeneModule, Modules } from "./results.ts";
