import type { Job } from "../job.ts";
import type { Study } from "../study.ts";
import { studyDistances, studyTree } from "./grow.ts";
import type { Stability } from "./results.ts";

/** What the trees being regrown at one time may take, beside the cohort's own distances. */
const workingBytes = 1e9;

/** Publishes the running means, so that a figure can fill in. */
export function splitStability(job: Job<Stability>, study: Study): Stability {
  const { cohort, analysis } = study;
  if (cohort.tree) return { resamples: 0, splits: [] };
  const { tree, splits } = studyTree(job, study);
  if (splits.length === 0) return { resamples: 0, splits: [] };
  const distances = studyDistances(job, study);
  const { resamples, linkage } = analysis.subgroups;
  const bytesEach = 4 * cohort.samples.length ** 2;
  const batch = Math.max(1, Math.min(10 * job.threads, Math.floor(workingBytes / bytesEach)));

  job.stage("Regrowing the tree on resamples");
  const none = new Float64Array();
  let sums: ReturnType<Job["core"]["addResamples"]> = {
    left: none,
    right: none,
    worse: none,
    counted: new Int32Array(),
    resamples: 0,
  };
  for (;;) {
    job.advance(sums.resamples / resamples);
    const count = Math.min(batch, resamples - sums.resamples);
    sums = job.core.addResamples(sums, count, distances, tree.order, splits, {
      linkage,
      seed: analysis.seed,
    });
    const { left, right, worse, counted } = sums;
    const stability = {
      resamples: sums.resamples,
      splits: splits.map(({ name }, s) => ({
        split: name,
        left: left[s] / counted[s],
        right: right[s] / counted[s],
        stability: worse[s] / counted[s],
      })),
    };
    if (sums.resamples === resamples) return stability;
    job.publish(stability);
  }
}
