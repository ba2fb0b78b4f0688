import type { Cohort } from "../cohort.ts";
import type { Job } from "../job.ts";
import type { StudyRequest } from "../study.ts";
import type { LayerHeatmap, Stability, Subgroups, Validation } from "./results.ts";

const pending = (): never => {
  throw new Error("Not built yet.");
};

export const subgroupOperations: {
  subgroups: (job: Job, request: StudyRequest) => Subgroups;
  heatmaps: (job: Job, request: StudyRequest) => LayerHeatmap[];
  cutTree: (job: Job, request: { tree: Subgroups["tree"]; groups: number }) => Int32Array;
  stability: (job: Job<Stability>, request: StudyRequest) => Stability;
  validate: (job: Job, request: StudyRequest & { second: Cohort }) => Validation;
} = { subgroups: pending, heatmaps: pending, cutTree: pending, stability: pending, validate: pending };
