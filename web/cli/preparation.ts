import type { Command } from "commander";
import type { AnalysisInput } from "../engine/analysis/analysis.ts";

export type PreparationFlags = object;

export function addPreparationFlags(_command: Command): void {}

export function preparationFromFlags(_flags: PreparationFlags): AnalysisInput["preparation"] {
  return {};
}
