// The flags that integrate layers, and the files that say what came of it.
import type { Command } from "commander";
import { parseAnalysis, type AnalysisInput } from "../engine/analysis/analysis.ts";
import { walkSeeds } from "../engine/analysis/fusion.ts";
import { parseEmbedding } from "../engine/compare/methods.ts";
import type { Comparison } from "../engine/compare/results.ts";
import { growsFromLayers, kernels, learns } from "../engine/fusion/methods.ts";
import { methodNames } from "../engine/methods.ts";
import type { Table } from "../io/write/csv.ts";
import {
  explainedTable,
  factorScoresTable,
  supportTable,
  treeAgreementTable,
  weightsTable,
} from "../io/write/layers.ts";
import { assignmentFlag, numberFlag } from "./flags.ts";
import type { CommandStudy, Outputs } from "./study.ts";

export interface FusionFlags {
  distanceFor?: [string, string][];
  kernelFor?: [string, string][];
  layerKernel?: string;
  kernelWidth?: number;
  pathEnds?: boolean;
  pamogkSeeds?: string;
  fusionNeighbours?: number;
  snfRounds?: number;
  mkkmLambda?: number;
  mkkmGroups?: number;
  nmfStarts?: number;
}

export function addFusionFlags(command: Command): Command {
  const usual = parseAnalysis().fusion;
  return command
    .optionsGroup("Several layers:")
    .option("--distance-for <layer=name>", "one layer's own distance", assignmentFlag)
    .option("--layer-kernel <name>", `${methodNames(kernels).join(", ")} (default: ${usual.kernel})`)
    .option("--kernel-for <layer=name>", "one layer's own kernel", assignmentFlag)
    .option(
      "--kernel-width <number>",
      `the Gaussian's, in median distances (default: ${usual.width})`,
      numberFlag,
    )
    .option("--no-path-ends", "in BWK and PAMOGK, a path's ends add nothing to their betweenness")
    .option("--pamogk-seeds <name>", `${walkSeeds.join(", ")} (default: ${usual.seeds})`)
    .option("--fusion-neighbours <number>", `in SNF and ANF (default: ${usual.neighbours})`, numberFlag)
    .option("--snf-rounds <number>", `of diffusion (default: ${usual.rounds})`, numberFlag)
    .option(
      "--mkkm-lambda <number>",
      `higher spreads MKKM-MR's weights (default: ${usual.lambda})`,
      numberFlag,
    );
}

/** Not yet checked: the analysis description does that. */
export function fusionFromFlags(flags: FusionFlags): AnalysisInput["fusion"] {
  const { distanceFor = [], kernelFor = [] } = flags;
  return {
    layers: [
      ...distanceFor.map(([layer, distance]) => ({ layer, distance })),
      ...kernelFor.map(([layer, kernel]) => ({ layer, kernel })),
    ],
    kernel: flags.layerKernel,
    width: flags.kernelWidth,
    endpoints: flags.pathEnds,
    seeds: flags.pamogkSeeds,
    neighbours: flags.fusionNeighbours,
    rounds: flags.snfRounds,
    lambda: flags.mkkmLambda,
    groups: flags.mkkmGroups,
    nmfStarts: flags.nmfStarts,
  } as AnalysisInput["fusion"];
}

/** For `subgroups`. What a method learned is written whether or not it was `asked` for. */
export function layerOutputs({ engine, cohort, analysis, listeners }: CommandStudy, asked: boolean): Outputs {
  if (!asked && !(growsFromLayers(cohort) && learns(analysis.subgroups))) return {};
  const trees = engine.layerTrees({ cohort, analysis }, listeners);
  const { weights, factors } = trees;
  return {
    "layer-support.csv": supportTable(trees),
    "layer-trees.csv": treeAgreementTable(trees),
    ...(weights && { "kernel-weights.csv": weightsTable(weights) }),
    ...(factors && {
      "factors.csv": factorScoresTable(factors),
      "factor-variance.csv": explainedTable(factors),
    }),
  };
}

function stacked(column: string, tables: [string | number, Table][]): Table {
  return {
    columns: [column, ...tables[0][1].columns],
    rows: tables.flatMap(([key, { rows }]) => [...rows].map((row) => [key, ...row])),
  };
}

/** For `compare`: what the whole-cohort fits learned. */
export function learnedOutputs(
  { engine, cohort, analysis, listeners }: CommandStudy,
  { results }: Comparison,
): Outputs {
  const fitted = results.filter(({ labels }) => labels[0] >= 0);
  const weights = fitted
    .filter(({ method }) => method === "mkkm-mr")
    .map(({ k }): [number, Table] => [
      k!,
      weightsTable(engine.kernelWeights({ cohort, analysis, k: k! }, listeners)),
    ]);
  const explained = [...new Set(fitted.map(({ embedding }) => embedding))]
    .filter((name) => parseEmbedding(name).family === "factors")
    .map((name): [string, Table] => {
      const factors = parseEmbedding(name).dimensions;
      return [name, explainedTable(engine.jointFactors({ cohort, analysis, factors }, listeners))];
    });
  return {
    ...(weights.length > 0 && { "kernel-weights.csv": stacked("k", weights) }),
    ...(explained.length > 0 && { "factor-variance.csv": stacked("embedding", explained) }),
  };
}
