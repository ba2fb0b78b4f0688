import type { Outcome } from "../cohort.ts";
import { learnedBy, partValues } from "../fusion/joint.ts";
import type { Job } from "../job.ts";
import { scoringLabel } from "../pathways/methods.ts";
import { scoreLayer } from "../pathways/scores.ts";
import { findLayer } from "../preparation/find-layer.ts";
import { openStudy } from "../study.ts";
import {
  axisLabel,
  coreEmbedding,
  embeddingOptions,
  imputationNotes,
  layerValues,
  type DatasetValues,
} from "./embedding.ts";
import { isJoint } from "./grid.ts";
import { chosenDatasets, measuredOutcomes } from "./inputs.ts";
import { parseEmbedding, type Embedding } from "./methods.ts";
import type { SolutionRequest } from "./requests.ts";
import type { ClusterTest, Comparison, PipelineResult, Solution } from "./results.ts";
import { clusterTestsByType, testAfterSearch, wholeFits } from "./search.ts";

/** A heatmap with more rows than this shows no more. */
const consensusRows = 400;

function resampledLabels({ samples, resamples }: Comparison, { labels }: PipelineResult): Int32Array[] {
  const n = samples.length;
  return resamples.flatMap(({ fold }, r) =>
    fold === 0 ? [] : [new Int32Array(labels.subarray(r * n, (r + 1) * n))],
  );
}

/** Refits only the solution's embedding, on the whole cohort. */
export function solution(job: Job, request: SolutionRequest): Solution {
  const study = openStudy(job, request);
  const { cohort } = study;
  const run = request.runs.at(request.run);
  const result = run?.results.find(({ index }) => index === request.index);
  if (!run || !result) throw new Error("That pipeline has not been fitted.");
  const { samples } = run;
  if (samples.length !== cohort.samples.length || samples.some((sample, i) => sample !== cohort.samples[i])) {
    throw new Error(`The samples have changed since "${run.name}". Compare again to open this solution.`);
  }
  const searched = wholeFits(request.runs, samples).filter(({ repeat }) => repeat === 1);
  const own = searched.find((fit) => fit.run === request.run && fit.index === request.index);
  if (!own) throw new Error(`This pipeline failed on the whole cohort. ${result.failures[0].reason}`);
  const { labels } = own;
  const { dataset, method, k } = result;
  const joint = isJoint(result);
  if (!joint) chosenDatasets(cohort, [dataset]);
  const learned = learnedBy(job, study, run.settings, result);

  job.stage("Drawing the solution", samples);
  const embedding = parseEmbedding(result.embedding);
  const options = embeddingOptions({ seed: run.seed, compare: run.settings });
  const describe = (values: DatasetValues, drawn: Embedding) =>
    job.core.describeSolution(values, coreEmbedding(drawn), options, labels);
  const { scoring } = embedding;
  const scores = scoring && scoreLayer(job, study, findLayer(cohort, dataset), scoring).layer;
  const measured = describe(
    partValues(job, study, run.settings, { dataset, joint }),
    scores ? parseEmbedding("none") : embedding,
  );
  const { silhouettes } = measured;
  const { scatter } = scores ? describe(layerValues(scores), parseEmbedding("none")) : measured;
  const [x, y] = [0, 1].map((axis) => scatter.values.filter((_, i) => i % 2 === axis));
  const [xLabel, yLabel] = [0, 1].map(
    (axis) =>
      axisLabel(embedding.dimensions < 2 ? "pca" : embedding.family, axis) +
      (scoring
        ? ` of ${scoringLabel(scoring)}`
        : joint && embedding.dimensions < 2
          ? " of the layers together"
          : ""),
  );
  const consensus = job.core.consensusImage(resampledLabels(run, result), labels, consensusRows);
  const sizes = new Int32Array(labels.reduce((last, label) => Math.max(last, label)) + 1);
  for (const label of labels) sizes[label]++;

  const outcomes = measuredOutcomes(study);
  const wanted = outcomes.map((outcome): [Outcome, ClusterTest] => [
    outcome,
    clusterTestsByType[outcome.type][0],
  ]);
  const [tests] = testAfterSearch(job, study, wanted, { asked: [own], searched });
  return {
    dataset,
    embedding: result.embedding,
    method,
    k,
    samples,
    labels,
    sizes,
    scatter: { x, y, xLabel, yLabel },
    silhouettes,
    consensus,
    outcomes,
    tests,
    ...learned,
    searched: searched.length,
    permutations: study.analysis.compare.permutations,
    notes: cohort.layers.flatMap((layer) =>
      layer.name === dataset ? imputationNotes(layer, "for the scatter plot") : [],
    ),
  };
}
