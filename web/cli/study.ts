// What the analysis commands share: their common flags, the cohort, the engine and the output folder.
import type { Command } from "commander";
import { mkdir, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseAnalysis, type Analysis, type AnalysisInput } from "../engine/analysis/analysis.ts";
import type { Cohort } from "../engine/cohort.ts";
import { createEngine, maxThreads, type Engine } from "../engine/engine.ts";
import type { Listeners } from "../engine/job.ts";
import { toCsv, type Table } from "../io/write/csv.ts";
import { listFlag, numberFlag } from "./flags.ts";
import { pathwaysFromFlags, type PathwayFlags } from "./pathway-flags.ts";
import {
  addPreparationFlags,
  adviceNotes,
  preparationFromFlags,
  type PreparationFlags,
} from "./preparation.ts";
import { addReadingFlags, readFromFlags, type ReadingFlags } from "./reading.ts";

export interface StudyFlags extends ReadingFlags, PreparationFlags, PathwayFlags {
  out: string;
  test?: string[];
  covariates?: string[];
  batch?: string[];
  seed?: number;
  threads?: number;
}

export function addStudyCommand(program: Command, name: string, description: string): Command {
  const command = program.command(name).description(description);
  addReadingFlags(command);
  addPreparationFlags(command);
  return command
    .optionsGroup("Analysis:")
    .requiredOption("--out <folder>", "where to write the results")
    .option("--test <columns>", "test only these outcomes, and those of --survival", listFlag)
    .option("--covariates <columns>", "adjust for these", listFlag)
    .option("--batch <columns>", "technical variables, which the clusters should not follow", listFlag)
    .option("--seed <number>", "the seed of every random draw", numberFlag)
    .option("--threads <number>", "how many threads to use (default: all)", numberFlag);
}

export interface CommandStudy {
  engine: Engine;
  cohort: Cohort;
  analysis: Analysis;
  listeners: Listeners;
}

/** Files to write, by name. */
export type Outputs = Record<string, Table | string>;

const progressLine: Listeners = {
  onProgress({ stage, share }) {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${stage} ${Math.round(100 * share)}%\r`);
  },
};

/** Prints to standard error, which leaves standard output to results. */
export function printNotes(notes: string[]): void {
  if (process.stderr.isTTY) process.stderr.write("\x1b[K");
  for (const note of notes) console.error(note);
}

/** Reads the cohort, runs `analyse`, and writes what it returns. Nothing is written if it fails. */
export async function runStudy(
  flags: StudyFlags,
  settings: AnalysisInput,
  analyse: (study: CommandStudy) => Outputs | Promise<Outputs>,
): Promise<void> {
  const { seed, covariates, batch } = flags;
  const chosen = parseAnalysis({
    ...settings,
    seed,
    covariates,
    batch,
    preparation: preparationFromFlags(flags),
    pathways: pathwaysFromFlags(flags),
  });
  const threads = flags.threads ?? Math.min(maxThreads, availableParallelism());
  const engine = await createEngine({ threads, reuse: true });
  try {
    const { cohort, reading, notes, namedSurvival } = await readFromFlags(flags);
    printNotes(notes);
    const analysis = { ...chosen, reading, outcomes: flags.test && [...flags.test, ...namedSurvival] };
    printNotes(adviceNotes(engine, { cohort, analysis }));
    const outputs = await analyse({ engine, cohort, analysis, listeners: progressLine });
    await mkdir(flags.out, { recursive: true });
    for (const [name, content] of Object.entries(outputs)) {
      await writeFile(join(flags.out, name), typeof content === "string" ? content : toCsv(content));
    }
  } finally {
    engine.close();
  }
}
