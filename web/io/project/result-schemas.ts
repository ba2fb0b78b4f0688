// The results that a project holds. Only what is named here is written, and nothing may be taken out of version 1.
import * as v from "valibot";
import { wholeNumber } from "../../engine/analysis/values.ts";
import { clusterers, readEmbedding } from "../../engine/compare/methods.ts";
import { methodNames } from "../../engine/methods.ts";

export const count = wholeNumber(0, 2 ** 31 - 1);
export const texts = v.array(v.string());
export const integers = v.custom<Int32Array>((value) => value instanceof Int32Array);
const doubles = v.custom<Float64Array>((value) => value instanceof Float64Array);
const real = v.custom<number>((value) => typeof value === "number");
const estimate = v.object({ value: real, lower: real, upper: real });

const testResult = v.object({
  test: v.string(),
  statistic: real,
  p: real,
  knownLeft: count,
  knownRight: count,
  effectKind: v.picklist(["mean difference", "odds ratio", "hazard ratio", "Cramér's V", ""]),
  effect: estimate,
  standardised: estimate,
  note: v.string(),
});

const association = v.object({
  split: v.string(),
  outcome: v.string(),
  ...testResult.entries,
  pAdjusted: real,
  pStudy: real,
  pPermutation: real,
  pFdr: real,
});

const tree = v.pipe(
  v.object({
    left: integers,
    right: integers,
    height: doubles,
    order: integers,
    start: integers,
    size: integers,
  }),
  v.check(({ order, ...merges }) => {
    const n = order.length;
    const children = [merges.left, merges.right];
    return (
      Object.values(merges).every(({ length }) => length === n - 1) &&
      order.toSorted().every((sample, i) => sample === i) &&
      children.every((nodes) => nodes.every((node, merge) => node >= 0 && node < n + merge)) &&
      new Set(children.flatMap((nodes) => [...nodes])).size === 2 * (n - 1)
    );
  }),
);

const split = v.object({
  name: v.string(),
  rank: count,
  merge: count,
  height: real,
  start: count,
  nLeft: count,
  nRight: count,
});

export const subgroups = v.pipe(
  v.object({
    samples: texts,
    /** Names only: the values are data. */
    outcomes: texts,
    tree,
    minSize: count,
    splits: v.array(split),
    associations: v.array(association),
    batchTests: v.optional(
      v.array(v.object({ split: v.string(), variable: v.string(), ...testResult.entries, pAdjusted: real })),
    ),
    notes: texts,
  }),
  v.check(({ samples, tree, splits, associations }) => {
    const names = new Set(splits.map(({ name }) => name));
    return (
      tree.order.length === samples.length &&
      splits.every(
        ({ merge, start, nLeft, nRight }) =>
          tree.start[merge] === start && tree.size[merge] === nLeft + nRight,
      ) &&
      associations.every(({ split }) => names.has(split))
    );
  }),
);

export const stability = v.object({
  resamples: count,
  splits: v.array(v.object({ split: v.string(), left: real, right: real, stability: real })),
});

export const validation = v.object({
  samples: texts,
  clusters: v.array(v.object({ split: v.string(), cluster: integers })),
  findings: v.array(
    v.object({
      discovery: association,
      validation: testResult,
      pAdjusted: real,
      sameDirection: v.boolean(),
      replicated: v.boolean(),
    }),
  ),
  notes: texts,
});

export const sampleTable = v.pipe(
  v.object({ samples: texts, columns: texts, values: doubles }),
  v.check(({ samples, columns, values }) => values.length === samples.length * columns.length),
);

const pipelineResult = v.pipe(
  v.object({
    dataset: v.string(),
    embedding: v.pipe(
      v.string(),
      v.check((name) => readEmbedding(name) !== undefined),
    ),
    method: v.picklist(methodNames(clusterers)),
    k: v.optional(count),
    index: count,
    means: doubles,
    sds: doubles,
    counts: integers,
    values: doubles,
    labels: v.custom<Int16Array>((value) => value instanceof Int16Array),
    failures: v.array(v.object({ resample: count, reason: v.string() })),
    choices: texts,
  }),
  v.transform((result) => ({ ...result, k: result.k })),
);

const metric = v.object({
  key: v.string(),
  measure: v.string(),
  outcome: v.optional(v.string()),
  label: v.string(),
  help: v.string(),
  direction: v.optional(v.picklist(["max", "min"])),
  fromPValues: v.boolean(),
});

/** Its seed and settings are those of the run's analysis. */
export const comparison = v.pipe(
  v.object({
    name: v.string(),
    samples: texts,
    resamples: v.array(v.object({ repeat: count, fold: count })),
    metrics: v.array(metric),
    planned: count,
    results: v.array(pipelineResult),
    notes: texts,
  }),
  v.check(({ samples, resamples, metrics, results }) =>
    results.every(
      ({ means, sds, counts, values, labels }) =>
        [means, sds, counts].every(({ length }) => length === metrics.length) &&
        values.length === resamples.length * metrics.length &&
        labels.length === resamples.length * samples.length,
    ),
  ),
);
