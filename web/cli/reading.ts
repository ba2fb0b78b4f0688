import type { Command } from "commander";
import type { ReadingSettings } from "../engine/analysis/reading.ts";
import type { Cohort } from "../engine/cohort.ts";

export interface ReadingFlags {
  data?: string[];
  outcomes?: string[];
}

export interface FlagReading {
  cohort: Cohort;
  reading: ReadingSettings;
  notes: string[];
  /** The outcomes that --survival made. */
  namedSurvival: string[];
}

export function addReadingFlags(_command: Command): void {}

export function readFromFlags(_flags: ReadingFlags): Promise<FlagReading> {
  throw new Error("Not built yet.");
}
