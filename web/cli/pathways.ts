import type { Command } from "commander";
import { parseScoring, scoringChoices } from "../engine/pathways/methods.ts";
import { pathwaysTable } from "../io/write/pathways.ts";
import { addPathwayFlags } from "./pathway-flags.ts";
import {
  addStudyCommand,
  printNotes,
  runStudy,
  type CommandStudy,
  type Outputs,
  type StudyFlags,
} from "./study.ts";

/** `said` are notes that have been printed already. */
export function pathwayOutputs(
  { engine, cohort, analysis, listeners }: CommandStudy,
  method: string,
  said: string[] = [],
): Outputs {
  const scores = engine.pathways({ cohort, analysis, method }, listeners);
  printNotes(scores.notes.filter((note) => !said.includes(note)));
  return { "pathways.csv": pathwaysTable(scores) };
}

export function addPathwaysCommand(program: Command): void {
  addPathwayFlags(
    addStudyCommand(program, "pathways", "score gene sets in every sample").requiredOption(
      "--method <name>",
      scoringChoices,
    ),
  ).action((flags: StudyFlags & { method: string }) => {
    parseScoring(flags.method);
    return runStudy(flags, {}, (study) => {
      study.work.scoring = flags.method;
      return pathwayOutputs(study, flags.method);
    });
  });
}
