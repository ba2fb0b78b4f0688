// Simulated cohorts whose truth is known, to measure how often each rule is wrong.
import { randomLcg, randomNormal } from "d3";
import type { Cohort, Outcome } from "../../web/engine/cohort.ts";
import type { Engine } from "../../web/engine/engine.ts";
import { evidenceFor } from "../../web/engine/subgroups/evidence.ts";
import { names, simulateLayer } from "./simulate.ts";

/** Outcomes that have nothing to do with the omics, each unknown for a tenth of the patients. */
export function nullCohort(samples: number, seed: number, lopsided = false): Cohort {
  const uniform = randomLcg(seed);
  const normal = randomNormal.source(uniform)();
  const column = (value: () => number) =>
    new Float64Array(samples).map(() => (uniform() < 0.1 ? NaN : value()));
  const exponential = () => -Math.log(1 - uniform());
  const numeric = (name: string, value: () => number): Outcome => ({
    name,
    type: "numeric",
    values: column(value),
  });
  const binary = (name: string, share: number): Outcome => ({
    name,
    type: "binary",
    levels: ["no", "yes"],
    values: column(() => Number(uniform() < share)),
  });
  const layer = simulateLayer({ samples, features: 10, groups: 1, seed: seed + 1e6 });
  const apart = (place: number) => (lopsided && place < 0.1 ? 5 : 0);
  return {
    samples: names("S", samples),
    layers: [{ ...layer, values: layer.values.map((value, i) => value + apart(i / layer.values.length)) }],
    outcomes: [
      numeric("log-normal", () => Math.exp(normal())),
      numeric("very skewed", () => Math.exp(1.5 * normal())),
      numeric("exponential", exponential),
      binary("common", 0.5),
      binary("rare", 0.08),
      {
        name: "sparse",
        type: "categorical",
        levels: names("L", 6),
        values: column(() => Math.min(5, Math.floor(exponential()))),
      },
      {
        name: "survival",
        type: "survival",
        values: column(() => Math.round(20 * exponential())),
        events: column(() => Number(uniform() < 0.4)),
      },
    ],
  };
}

export interface NullDesign {
  cohorts: number;
  samples: number;
  permutations: number;
  /** A tenth of the patients stand apart in their omics, so that the top split is uneven. */
  lopsided?: boolean;
  outcomes?: string[];
  covariates?: string[];
}

/** For each rule, the share of null cohorts in which it marks anything at 0.05. */
export function falseAlarms(
  engine: Engine,
  { cohorts, samples, permutations, lopsided, ...chosen }: NullDesign,
) {
  const alarms = { paper: 0, bonferroni: 0, permutation: 0, study: 0 };
  for (let seed = 1; seed <= cohorts; seed++) {
    const analysis = { seed, ...chosen, subgroups: { permutations } };
    const { associations } = engine.subgroups({
      cohort: nullCohort(samples, 7919 * seed, lopsided),
      analysis,
    });
    const marks = (rule: "study" | "permutation") =>
      associations.some((row) => evidenceFor(row, { rule, threshold: 0.05, permutations }) === "finding");
    alarms.paper += Number(associations.some(({ pAdjusted }) => pAdjusted <= 0.05)) / cohorts;
    alarms.bonferroni += Number(associations.some(({ pStudy }) => pStudy <= 0.05)) / cohorts;
    alarms.permutation += Number(marks("permutation")) / cohorts;
    alarms.study += Number(marks("study")) / cohorts;
  }
  return alarms;
}

/**
 * Sample i is in group i mod 4. Groups 0 and 1 differ from 2 and 3 in ten features and in `outer`; group 0
 * differs from group 1 in ten others and in `inner`. Groups 2 and 3 are alike.
 */
export function nestedCohort(seed: number): Cohort {
  const [samples, features] = [160, 40];
  const layer = simulateLayer({ samples, features, groups: 1, seed });
  const shift = (group: number, feature: number) =>
    feature < 10 ? 3 * Number(group < 2) : feature < 20 && group < 2 ? 2.4 * group - 1.2 : 0;
  const values = layer.values.map((value, i) => value + shift(Math.floor(i / features) % 4, i % features));
  const normal = randomNormal.source(randomLcg(seed + 1e6))();
  const numeric = (name: string, means: number[]): Outcome => ({
    name,
    type: "numeric",
    values: new Float64Array(samples).map((_, i) => means[i % 4] + normal()),
  });
  return {
    samples: names("S", samples),
    layers: [{ ...layer, values }],
    outcomes: [
      numeric("outer", [1, 1, 0, 0]),
      numeric("inner", [-0.7, 0.7, 0, 0]),
      numeric("noise", [0, 0, 0, 0]),
    ],
  };
}

/** Over cohorts: the share with both planted findings, and the stability of planted and of other splits. */
export function plantedRecovery(engine: Engine, cohorts: number) {
  const planted: number[] = [];
  const noise: number[] = [];
  let found = 0;
  for (let seed = 1; seed <= cohorts; seed++) {
    const request = { cohort: nestedCohort(7919 * seed), analysis: { seed, subgroups: { resamples: 50 } } };
    const { tree, splits, associations } = engine.subgroups(request);
    // A side holds a group if it has 38 of its 40 patients.
    const groupsOf = (start: number, count: number) =>
      [0, 1, 2, 3]
        .filter((group) => tree.order.slice(start, start + count).filter((i) => i % 4 === group).length >= 38)
        .join("");
    const between = (sides: string) =>
      splits.find(
        ({ start, nLeft, nRight }) =>
          [groupsOf(start, nLeft), groupsOf(start + nLeft, nRight)].sort().join("|") === sides,
      )?.name;
    const truth = new Map([
      [between("01|23"), "outer"],
      [between("0|1"), "inner"],
    ]);
    const hits = associations.filter(
      (row) => truth.get(row.split) === row.outcome && row.pPermutation <= 0.05,
    );
    found += Number(hits.length === 2) / cohorts;
    for (const { split, stability } of engine.stability(request).splits)
      (truth.has(split) ? planted : noise).push(stability);
  }
  return { found, planted, noise };
}
