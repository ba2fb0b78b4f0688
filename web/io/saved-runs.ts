// Runs of a comparison as JSON, so that later ones can be ranked together with them.
import * as v from "valibot";
import { compareSettings } from "../engine/analysis/compare.ts";
import { wholeNumber } from "../engine/analysis/values.ts";
import { limits } from "../engine/cohort.ts";
import { clusterers, readEmbedding } from "../engine/compare/methods.ts";
import type { Comparison } from "../engine/compare/results.ts";
import { methodNames } from "../engine/methods.ts";

const format = "cohortree-comparison";

const count = wholeNumber(0, 2 ** 31 - 1);
const texts = v.array(v.string());
const doubles = v.pipe(
  v.array(v.nullable(v.number())),
  v.transform((values) => Float64Array.from(values, (value) => value ?? NaN)),
);

const result = v.object({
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
  counts: v.pipe(
    v.array(count),
    v.transform((values) => Int32Array.from(values)),
  ),
  values: doubles,
  labels: v.pipe(
    v.array(wholeNumber(-1, limits.samples)),
    v.transform((values) => Int16Array.from(values)),
  ),
  failures: v.array(v.object({ resample: count, reason: v.string() })),
  choices: texts,
});

const metric = v.object({
  key: v.string(),
  measure: v.string(),
  outcome: v.optional(v.string()),
  label: v.string(),
  help: v.string(),
  direction: v.optional(v.picklist(["max", "min"])),
  fromPValues: v.boolean(),
});

const run = v.pipe(
  v.object({
    name: v.string(),
    samples: texts,
    seed: count,
    settings: compareSettings,
    resamples: v.array(v.object({ repeat: count, fold: count })),
    metrics: v.array(metric),
    planned: count,
    results: v.array(result),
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

const saved = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ format: v.literal(format), version: v.literal(1), runs: v.array(run) }),
);

/** Holds the samples' names and clusters, but no measurement or outcome. */
export function writeRuns(runs: Comparison[]): string {
  const plain = (_: string, value: unknown): unknown =>
    ArrayBuffer.isView(value) ? [...(value as Int32Array)] : value;
  return `${JSON.stringify({ format, version: 1, runs }, plain)}\n`;
}

/** `source` names the text in an error. */
export function readRuns(text: string, source: string): Comparison[] {
  const { success, output, issues } = v.safeParse(saved, text, { abortEarly: true });
  if (!success) {
    const place = v.getDotPath(issues[0]);
    throw new Error(`${source} is not a saved comparison${place ? `: ${place} is missing or damaged` : ""}.`);
  }
  return output.runs.map((own) => ({ ...own, results: own.results.map((fit) => ({ ...fit, k: fit.k })) }));
}
