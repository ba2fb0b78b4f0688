// Which settings still hold after the files were read anew.
import { parseAnalysis, type Analysis } from "../../engine/analysis/analysis.ts";
import type { Cohort } from "../../engine/cohort.ts";
import { allLayers } from "../../engine/preparation/find-layer.ts";
import { hasJointPipelines } from "../../engine/compare/grid.ts";

const sameList = (a: string[], b: string[]): boolean =>
  a.length === b.length && a.every((name, i) => name === b[i]);

export function sameOmics(before: Cohort, after: Cohort): boolean {
  const layers = ({ layers }: Cohort): string[] =>
    layers.map(({ name, features }) => `${name} ${features.length}`);
  return sameList(before.samples, after.samples) && sameList(layers(before), layers(after));
}

const needsLayers = (compare: Analysis["compare"]): boolean =>
  compare.weights !== undefined || hasJointPipelines(compare);

function unfused({ embedding }: Analysis["subgroups"]): Pick<Analysis["subgroups"], "fusion" | "embedding"> {
  return { fusion: "weighted", embedding: embedding.startsWith("factors:") ? "none" : embedding };
}

/** Drops every setting that names an outcome or a layer which has gone, or has changed its kind. */
export function carryOver(analysis: Analysis, before: Cohort, after: Cohort): Analysis {
  const defaults = parseAnalysis();
  const types = new Map(after.outcomes.map(({ name, type }) => [name, type]));
  const layers = after.layers.map(({ name }) => name);
  const gone = new Set([
    ...before.outcomes.filter(({ name, type }) => types.get(name) !== type).map(({ name }) => name),
    ...before.layers.map(({ name }) => name).filter((name) => !layers.includes(name)),
  ]);
  // A metric's name begins with that of its outcome.
  const isStale = (value: unknown): boolean =>
    typeof value === "string"
      ? [...gone].some((name) => value === name || value.startsWith(`${name}_`))
      : typeof value === "object" && value !== null && Object.values(value).some(isStale);
  const stays = (name: string): boolean => !gone.has(name);
  const { outcomes, covariates, batch, modules, preparation, subgroups, compare } = analysis;
  const hasModules =
    (modules.layer === undefined || allLayers(after).some(({ name }) => name === modules.layer)) &&
    (modules.sets === undefined || after.knowledge?.collections.some(({ name }) => name === modules.sets));
  const sameLayers = sameList(
    before.layers.map(({ name }) => name),
    layers,
  );
  return {
    ...analysis,
    outcomes: outcomes?.some((name) => types.has(name))
      ? outcomes.filter((name) => types.has(name))
      : undefined,
    covariates: covariates.filter(stays),
    // Numbered batches are often retyped as categories after they are marked.
    batch: batch.filter((name) => types.has(name) && types.get(name) !== "survival"),
    modules: hasModules ? modules : defaults.modules,
    preparation: isStale(preparation) ? defaults.preparation : preparation,
    subgroups: {
      ...subgroups,
      ...(after.layers.length < Math.min(2, before.layers.length) && unfused(subgroups)),
      weights: sameLayers ? subgroups.weights : undefined,
      testByOutcome: subgroups.testByOutcome.filter(({ outcome }) => stays(outcome)),
    },
    compare: isStale(compare) || (!sameLayers && needsLayers(compare)) ? defaults.compare : compare,
    fusion: { ...analysis.fusion, layers: analysis.fusion.layers.filter(({ layer }) => stays(layer)) },
  };
}
