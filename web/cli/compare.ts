import type { Command } from "commander";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pipelineLabel } from "../engine/compare/grid.ts";
import type { Comparison, ComparisonUpdate, SampleTable } from "../engine/compare/results.ts";
import { scoreComparison, type Scores } from "../engine/compare/scoring.ts";
import { readRuns, writeRuns } from "../io/saved-runs.ts";
import { clustersTable, outcomeTestsTable, resamplesTable, scoresTable } from "../io/write/compare.ts";
import { addCompareFlags, compareFromFlags, type CompareFlags } from "./compare-flags.ts";
import { numberFlag, numberListFlag } from "./flags.ts";
import { addFusionFlags, fusionFromFlags, learnedOutputs, type FusionFlags } from "./fusion.ts";
import { addModuleFlags, moduleOutputs, modulesFromFlags, type ModuleFlags } from "./modules.ts";
import { addPathwayFlags } from "./pathway-flags.ts";
import { readNumericFile } from "./reading.ts";
import {
  addStudyCommand,
  printNotes,
  runStudy,
  type CommandStudy,
  type Outputs,
  type StudyFlags,
} from "./study.ts";

const savedName = "comparison.json";

async function readSampleTable(
  path: string | undefined,
  samples: string[],
): Promise<SampleTable | undefined> {
  if (path === undefined) return undefined;
  const { layer, notes } = await readNumericFile(path, samples);
  printNotes(notes);
  return { samples, columns: layer.features, values: layer.values };
}

/** A folder holds the runs that were ranked with its own too, so one run may be met twice. */
async function readEarlierRuns(folders: string[]): Promise<Comparison[]> {
  const runs = new Map<string, Comparison>();
  for (const folder of folders) {
    const path = join(folder, savedName);
    for (const run of readRuns(await readFile(path, "utf8"), path))
      runs.set(writeRuns([{ ...run, name: "" }]), run);
  }
  const named: Comparison[] = [];
  for (const run of runs.values()) named.push({ ...run, name: unusedName(run.name, named) });
  return named;
}

function unusedName(wanted: string, runs: Comparison[]): string {
  let name = wanted;
  for (let copy = 2; runs.some((run) => run.name === name); copy++) name = `${wanted} (${copy})`;
  return name;
}

function earlierNotes(earlier: Comparison[], samples: string[]): string[] {
  const present = new Set(samples);
  return earlier.flatMap((run) => {
    const shared = run.samples.filter((sample) => present.has(sample)).length;
    if (shared === run.samples.length && shared === samples.length) return [];
    const counts = `${shared} of its ${run.samples.length} samples`;
    return [`"${run.name}" has other samples than this cohort. Its whole-cohort tests use ${counts}.`];
  });
}

function summary(runs: Comparison[], { pipelines, best }: Scores): string[] {
  const unranked = pipelines.filter(({ standing }) => standing === "failed" || standing === "incomplete");
  const lines = unranked.slice(0, 1).map(({ result, reason }) => {
    const count = `${unranked.length} of ${pipelines.length} pipelines failed or are incomplete`;
    return `${count}; scores.csv says why. The first is ${pipelineLabel(result)}: ${reason}`;
  });
  if (!best) return [...lines, "No pipeline could be ranked."];
  const front = pipelines.filter((pipeline) => pipeline.front === 1).length;
  const where = best.result.dataset + (runs.length > 1 ? ` (${runs[best.run].name})` : "");
  return [
    ...lines,
    `Pipelines on the first Pareto front: ${front} of ${pipelines.length}.`,
    `Highest score: ${pipelineLabel(best.result)}, on ${where}.`,
  ];
}

async function compare(
  flags: CompareFlags,
  { engine, cohort, analysis, listeners }: CommandStudy,
): Promise<Outputs> {
  const earlier = await readEarlierRuns(flags.with ?? []);
  const resamples = await readSampleTable(flags.resamples, cohort.samples);
  const modules = await readSampleTable(flags.modules, cohort.samples);
  const { scoring } = analysis.compare;
  const name = unusedName(flags.name ?? `Run ${earlier.length + 1}`, earlier);

  function onUpdate(update: ComparisonUpdate): void {
    if (!("started" in update)) return;
    // A mistyped metric is refused now, not after the fits.
    scoreComparison([...earlier, update.started], scoring, analysis.batch);
    printNotes([...update.started.notes, ...earlierNotes(earlier, update.started.samples)]);
  }

  const runs = [
    ...earlier,
    engine.compare({ cohort, analysis, name, resamples, modules }, { ...listeners, onUpdate }),
  ];
  const scores = scoreComparison(runs, scoring, analysis.batch);
  const search = engine.searchTests({ cohort, analysis, runs }, listeners);
  printNotes(summary(runs, scores));
  return {
    "scores.csv": scoresTable(runs, scores),
    "clusters.csv": clustersTable(runs),
    "resamples.csv": resamplesTable(runs, search),
    "outcomes.csv": outcomeTestsTable(runs, search),
    ...learnedOutputs({ engine, cohort, analysis, listeners }, runs[earlier.length]),
    ...(analysis.modules.scored &&
      moduleOutputs({ engine, cohort, analysis, listeners }, runs[earlier.length].notes)),
    [savedName]: writeRuns(runs),
  };
}

export function addCompareCommand(program: Command): void {
  const command = addStudyCommand(program, "compare", "compare clustering pipelines under resampling");
  addCompareFlags(command);
  addPathwayFlags(command);
  addModuleFlags(command);
  addFusionFlags(command)
    .option("--weights <numbers>", "each layer's say in an integration, one for each --data", numberListFlag)
    .option("--nmf-starts <number>", "IntNMF's starts", numberFlag);
  command.action((flags: StudyFlags & CompareFlags & FusionFlags & ModuleFlags) =>
    runStudy(
      flags,
      { compare: compareFromFlags(flags), fusion: fusionFromFlags(flags), modules: modulesFromFlags(flags) },
      (study) => compare(flags, study),
    ),
  );
}
