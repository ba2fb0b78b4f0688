// What a report shows beyond the saved results, worked out by the engine on whichever thread it runs.
import { group } from "d3";
import type { BatchCheck } from "../engine/batch/results.ts";
import type { Comparison, SearchTests } from "../engine/compare/results.ts";
import { measuredScoring, scoreComparison, type Scores } from "../engine/compare/scoring.ts";
import type { EngineCalls } from "../engine/engine.ts";
import { sideGroups } from "../engine/explain/groups.ts";
import type { Description, LayerDrivers } from "../engine/explain/results.ts";
import { allLayers } from "../engine/preparation/find-layer.ts";
import { evidenceFor } from "../engine/subgroups/evidence.ts";
import type { Association, LayerHeatmap, Split, Subgroups } from "../engine/subgroups/results.ts";
import { rankedRuns, type Work } from "../io/project/work.ts";

type Operation = "heatmaps" | "cutTree" | "describeGroups" | "drivers" | "batchCheck" | "searchTests";

/** Runs an operation of an engine, here or in a worker. */
export type Ask = <Name extends Operation>(
  name: Name,
  request: Parameters<EngineCalls[Name]>[0],
) => Promise<ReturnType<EngineCalls[Name]>>;

export interface SplitDetail {
  split: Split;
  /** The strongest first. */
  findings: Association[];
  descriptions: Description[];
  drivers: LayerDrivers[];
}

export interface ReportContent {
  work: Work;
  heatmaps: LayerHeatmap[];
  cut?: Int32Array;
  details: SplitDetail[];
  batchChecks: BatchCheck[];
  comparison?: { shown: Comparison[]; scores: Scores; search: SearchTests };
}

const mostSplits = 6;
const driversShown = 10;

/** The splits with the strongest findings, from the root down. */
async function detailSplits(ask: Ask, { cohort, analysis }: Work, result: Subgroups): Promise<SplitDetail[]> {
  const findings = result.associations.filter((row) => evidenceFor(row, analysis.subgroups) === "finding");
  const strongest = group(
    findings.sort((a, b) => a.p - b.p),
    ({ split }) => split,
  );
  const chosen = new Map([...strongest].slice(0, mostSplits));
  const details: SplitDetail[] = [];
  for (const split of result.splits.filter(({ name }) => chosen.has(name))) {
    const request = { cohort, analysis, groups: sideGroups(result, split) };
    details.push({
      split,
      findings: chosen.get(split.name)!,
      descriptions: await ask("describeGroups", request),
      drivers: await ask("drivers", { ...request, top: driversShown }),
    });
  }
  return details;
}

async function checkBatches(ask: Ask, { cohort, analysis }: Work): Promise<BatchCheck[]> {
  const checks: BatchCheck[] = [];
  for (const { name: layer } of analysis.batch.length > 0 ? allLayers(cohort) : []) {
    checks.push(await ask("batchCheck", { cohort, analysis, layer, variables: [] }));
  }
  return checks;
}

async function rankRuns(
  ask: Ask,
  { cohort, analysis, runs = [] }: Work,
): Promise<ReportContent["comparison"]> {
  if (runs.every(({ hidden }) => hidden)) return undefined;
  const shown = rankedRuns(runs);
  const { scoring, batch } = measuredScoring(shown, analysis.compare.scoring, analysis.batch);
  // Hidden runs were searched too. Tests take the covariates and samples of the latest run.
  const request = { cohort, analysis: runs.at(-1)!.analysis, runs: runs.map(({ comparison }) => comparison) };
  return { shown, scores: scoreComparison(shown, scoring, batch), search: await ask("searchTests", request) };
}

export async function gatherReport(ask: Ask, work: Work): Promise<ReportContent> {
  const { cohort, analysis, subgroups, drawing } = work;
  const groups = drawing?.cutGroups;
  return {
    work,
    heatmaps: subgroups ? await ask("heatmaps", { cohort, analysis }) : [],
    cut: subgroups && groups ? await ask("cutTree", { tree: subgroups.tree, groups }) : undefined,
    details: subgroups ? await detailSplits(ask, work, subgroups) : [],
    batchChecks: work.batchChecks ?? (await checkBatches(ask, work)),
    comparison: await rankRuns(ask, work),
  };
}
