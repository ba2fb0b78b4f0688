// Pathway scores as the points that a comparison clusters, in the whole cohort and in each resample.
import { layerMatrix, limits, type Matrix } from "../cohort.ts";
import type { CoreResamples } from "../compare/resampling.ts";
import type { Core } from "../core.ts";
import type { Job } from "../job.ts";
import type { Study } from "../study.ts";
import type { Scoring } from "./methods.ts";
import { MismatchError } from "./plan.ts";
import { rescore, scoreLayer, type ScoredLayer } from "./scores.ts";

type GivenPoints = NonNullable<Parameters<Core["embedDataset"]>[1]["given"]>;

const noPoints: Matrix = { rows: 0, columns: 0, values: new Float64Array() };
const failed = (failure: string): GivenPoints => ({ whole: { points: noPoints, failure }, refits: [] });

function losesBatch({ plan: { batches } }: ScoredLayer, rows: Int32Array): boolean {
  const sizes = new Int32Array(batches.length);
  for (const row of batches.length > 0 ? rows : []) sizes[batches[row]]++;
  return sizes.includes(1);
}

/** A dataset that the gene sets are not about gets the reason, which its pipelines then fail with. */
export function resampledScores(
  job: Job,
  study: Study,
  dataset: string,
  scoring: Scoring,
  resamples: CoreResamples,
): GivenPoints {
  const layer = study.cohort.layers.find(({ name }) => name === dataset);
  if (!layer) return failed("Pathway scores need features, and the dataset has only distances.");
  let scored: ScoredLayer;
  try {
    scored = scoreLayer(job, study, layer, scoring);
  } catch (error) {
    if (error instanceof MismatchError) return failed(error.message);
    throw error;
  }
  const refitted = scored.isRelative ? resamples.filter(({ fold }) => fold > 0) : [];
  if (refitted.length * scored.layer.values.length > limits.values) {
    throw new Error(
      `${scored.layer.name} is too large to keep for every resample. Use fewer gene sets or resamples.`,
    );
  }
  const refits = refitted.map(({ repeat, fold, rows }, i) => {
    job.stage(`Scoring resample ${i + 1} of ${refitted.length}: ${scored.layer.name}`);
    const fit = losesBatch(scored, rows)
      ? { points: noPoints, failure: "A batch is left with one sample, which cannot be scored within it." }
      : { points: rescore(job, layer, scored, rows), failure: "" };
    return { repeat, fold, fit };
  });
  return { whole: { points: layerMatrix(scored.layer), failure: "" }, refits };
}
