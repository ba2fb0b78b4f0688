// Simulated cohorts: a lesson says where the samples lie, and the core adds the noise.
import type { Cohort, Layer, Outcome } from "../cohort.ts";
import type { Job } from "../job.ts";

export interface Design {
  samples: number;
  features: number;
  mean: (sample: number, feature: number) => number;
  /** The noise's standard deviation; 1 by default. */
  spread?: number;
  seed: number;
}

const numbered = (prefix: string, count: number): string[] =>
  Array.from({ length: count }, (_, i) => `${prefix}${i + 1}`);

export function simulateLayer({ core }: Job, { samples, features, mean, spread = 1, seed }: Design): Layer {
  const means = Float64Array.from({ length: samples * features }, (_, i) =>
    mean(Math.floor(i / features), i % features),
  );
  const { values } = core.addNoise({ rows: samples, columns: features, values: means }, spread, seed);
  return { name: "Simulated omics", features: numbered("Gene ", features), values };
}

export function simulateCohort(job: Job, design: Design, outcomes: Outcome[] = []): Cohort {
  return { samples: numbered("S", design.samples), layers: [simulateLayer(job, design)], outcomes };
}

export function grouping(
  name: string,
  levels: string[],
  samples: number,
  levelOf: (sample: number) => number,
): Outcome {
  const values = Float64Array.from({ length: samples }, (_, sample) => levelOf(sample));
  return { name, type: "categorical", levels, values };
}

export function columnOf(values: Float64Array, columns: number, column: number): Float64Array {
  return values.filter((_, i) => i % columns === column);
}
