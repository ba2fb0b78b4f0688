import type { Command } from "commander";
import { stepsFor } from "../engine/analysis/preparation.ts";
import type { MatrixVersion } from "../engine/batch/results.ts";
import { allLayers } from "../engine/preparation/find-layer.ts";
import { batchVerdicts } from "../figures/prose/batch.ts";
import { batchTable, componentsTable } from "../io/write/batch.ts";
import {
  addStudyCommand,
  printNotes,
  runStudy,
  type CommandStudy,
  type Outputs,
  type StudyFlags,
} from "./study.ts";

interface BatchFlags extends StudyFlags {
  asRead?: true;
}

function versionsOf(flags: BatchFlags, { cohort, analysis }: CommandStudy): Partial<MatrixVersion>[] {
  const versions = allLayers(cohort).flatMap(({ name: layer }) => {
    const isPrepared = stepsFor(analysis.preparation.steps, layer).length > 0;
    return flags.asRead && isPrepared ? [{ layer, asRead: true }, { layer }] : [{ layer }];
  });
  // With no layer, the engine says what is needed.
  return versions.length > 0 ? versions : [{}];
}

function check(flags: BatchFlags, study: CommandStudy): Outputs {
  const { engine, cohort, analysis, listeners } = study;
  const variables = flags.test ?? (flags.batch && []);
  const checks = versionsOf(flags, study).map((version) =>
    engine.batchCheck({ cohort, analysis, variables, ...version }, listeners),
  );
  if (checks[0].variables.length === 0) {
    throw new Error(
      "There is no variable to check. Give a clinical table with --outcomes, and name one with --batch.",
    );
  }
  study.work.batchChecks = checks;
  printNotes([...new Set(checks.flatMap(({ notes }) => notes))]);
  for (const { text } of checks.flatMap(batchVerdicts)) console.log(text);
  return { "batch.csv": batchTable(checks), "components.csv": componentsTable(checks) };
}

export function addBatchCommand(program: Command): void {
  addStudyCommand(program, "batch", "measure how strongly --batch and --test variables show in each layer")
    .option("--as-read", "check each prepared layer as it was read, too")
    .action((flags: BatchFlags) => runStudy(flags, {}, (study) => check(flags, study)));
}
