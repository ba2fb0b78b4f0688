// Sends a second cohort down the first one's tree, and retests only what the first one found.
import { checkCohort } from "../check-cohort.ts";
import { layerMatrix, limits, type Cohort, type Layer, type Matrix } from "../cohort.ts";
import { coreOutcome, withHandle } from "../core.ts";
import type { Job } from "../job.ts";
import { readScoring } from "../pathways/methods.ts";
import { scoreBoth } from "../pathways/scores.ts";
import { openStudy, type Study } from "../study.ts";
import { alignCohort, type Aligned } from "./align.ts";
import { evidenceFor } from "./evidence.ts";
import { findSubgroups } from "./find.ts";
import { fuseDistances, treeFusion, weightedLayers } from "./grow.ts";
import type { OwnTestFunction } from "./own-test.ts";
import { plannedNames, planTests, type SubgroupRequest } from "./plan.ts";
import type { RetestedFinding, Subgroups, Validation } from "./results.ts";
import { runTests } from "./run-tests.ts";
import { clusterNumbers, sidesOf, type Sides } from "./sides.ts";

export interface ValidationRequest<Test = OwnTestFunction> extends SubgroupRequest<Test> {
  /** As read, before preparation. By default, the samples that the sample filter left out. */
  second?: Cohort;
}

function secondCohort(study: Study, { cohort, second }: ValidationRequest): Aligned {
  if (second) checkCohort(second);
  const raw = second ?? study.leftOut();
  if (!raw)
    throw new Error("Validation needs a second cohort, or a sample filter that leaves some samples out.");
  if (study.cohort.samples.length + raw.samples.length > limits.samples) {
    throw new Error(`The two cohorts together may have at most ${limits.samples} samples.`);
  }
  const aligned = alignCohort(cohort, raw);
  return { ...aligned, cohort: study.applyTo(aligned.cohort) };
}

/** The first cohort's rows and then the second's, on the given features. */
function stacked(first: Layer, second: Layer, features: number[]): Matrix {
  const rows = layerMatrix(first).rows + layerMatrix(second).rows;
  const values = new Float64Array(rows * features.length);
  let at = 0;
  for (const layer of [first, second]) {
    for (let row = 0; row < layer.values.length; row += layer.features.length) {
      for (const feature of features) values[at++] = layer.values[row + feature];
    }
  }
  return { rows, columns: features.length, values };
}

function measuredFeatures({ features, values }: Layer): number[] {
  return [...features.keys()].filter((feature) => {
    for (let i = feature; i < values.length; i += features.length) if (!Number.isNaN(values[i])) return true;
    return false;
  });
}

function sendDownTree(
  job: Job,
  study: Study,
  second: Cohort,
  found: Subgroups,
): { sides: Sides[]; notes: string[] } {
  const { cohort, analysis } = study;
  const scoring = readScoring(analysis.subgroups.embedding);
  const layers = weightedLayers(study).map(({ layer, weight, distance, kernel }) => {
    if (kernel === "given") throw new Error(`"${layer.name}" is a kernel, which cannot place new samples.`);
    const other = second.layers[cohort.layers.indexOf(layer)];
    const shared = measuredFeatures(other);
    const note = `${layer.name}: the second cohort has ${shared.length} of its ${layer.features.length} features.`;
    const matrix = (): Matrix => {
      if (!scoring) return stacked(layer, other, shared);
      const scores = scoreBoth(job, study, scoring, { layer, other, shared, second });
      return stacked(...scores, [...scores[0].features.keys()]);
    };
    return { weight, shared, note, measure: () => job.core.computeDistances(matrix(), distance) };
  });
  const usable = layers.filter(({ shared }) => shared.length > 0);
  if (usable.length === 0) {
    const example = cohort.layers.at(0)?.features[0];
    throw new Error(
      example === undefined
        ? "Validation needs the first cohort's omics table, not only its tree or distances."
        : `The second cohort has none of the first one's features, such as "${example}". They must have the same names.`,
    );
  }
  job.stage("Sending the second cohort down the tree", [...cohort.samples, ...second.samples]);
  const sides = withHandle(fuseDistances(job.core, usable, cohort.samples.length), (distances) =>
    job.core.sendDownTree(found.tree, found.splits, distances),
  );
  const placing =
    "A fusion has no place for new samples, so they go down the tree by the layers' weighted distance.";
  return { sides, notes: [...layers.map(({ note }) => note), ...(treeFusion(study) ? [placing] : [])] };
}

function overlapNotes(first: string[], second: string[]): string[] {
  const known = new Set(first);
  const repeated = second.filter((sample) => known.has(sample));
  if (repeated.length === 0) return [];
  return [
    `${repeated.length} of the second cohort's identifiers, such as "${repeated[0]}", are also in the first. ` +
      "If they are the same patients, this is not an independent validation.",
  ];
}

export function validateFindings(job: Job, request: ValidationRequest): Validation {
  const study = openStudy(job, request);
  const { analysis } = study;
  const { cohort: second, outcomeNotes } = secondCohort(study, request);
  const plan = planTests(study, request.ownTests);
  const found = findSubgroups(job, study, plan);
  const { sides, notes } = sendDownTree(job, study, second, found);

  const names = plannedNames(plan);
  const wanted = found.associations
    .map((discovery, i) => ({ discovery, outcome: i % names.length, split: Math.floor(i / names.length) }))
    .filter(({ discovery }) => evidenceFor(discovery, analysis.subgroups) === "finding")
    .sort((a, b) => a.outcome - b.outcome);
  const inSecond = new Map(second.outcomes.map((outcome) => [outcome.name, outcome]));
  const swap = (outcomes: Study["outcomes"]): Study["outcomes"] =>
    outcomes.flatMap(({ name }) => inSecond.get(name) ?? []);
  const secondPlan = planTests(
    { ...study, cohort: second, outcomes: swap(study.outcomes), covariates: swap(study.covariates) },
    request.ownTests,
  );
  job.stage("Retesting the findings", second.samples);
  const results = runTests(job, secondPlan, sides, wanted, analysis);
  const pAdjusted = job.core.bonferroni(
    Float64Array.from(results, ({ p }) => p),
    results.length,
  );

  const findings = wanted.map(({ discovery, outcome, split }, i): RetestedFinding => {
    const validation = results[i];
    // Agreement with a layer has no direction, and of the user's own test only the statistic's sign is known.
    const sameDirection =
      outcome < plan.usual.length
        ? job.core.sameDirection(
            {
              outcome: coreOutcome(plan.usual[outcome].outcome),
              sides: sidesOf(found.tree, found.splits[split]),
              result: discovery,
            },
            {
              outcome: coreOutcome(secondPlan.usual[outcome].outcome),
              sides: sides[split],
              result: validation,
            },
          )
        : !Number.isNaN(validation.p) && !(discovery.statistic * validation.statistic < 0);
    const replicated = sameDirection && pAdjusted[i] <= analysis.subgroups.threshold;
    return { discovery, validation, pAdjusted: pAdjusted[i], sameDirection, replicated };
  });
  const rank = new Map(found.splits.map(({ name, rank }) => [name, rank]));
  findings.sort((a, b) => Number(rank.get(a.discovery.split)) - Number(rank.get(b.discovery.split)));

  const used = new Set([...findings.map(({ discovery }) => discovery.outcome), ...analysis.covariates]);
  return {
    samples: second.samples,
    clusters: found.splits.map((split, s) => ({
      split: split.name,
      cluster: clusterNumbers(second.samples.length, split, sides[s]),
    })),
    findings,
    notes: [
      ...notes,
      ...overlapNotes(found.samples, second.samples),
      ...[...used].flatMap((name) => outcomeNotes.get(name) ?? []),
    ],
  };
}
