import { randomLcg, randomNormal } from "d3";
import type { Cohort, Layer } from "../../web/engine/cohort.ts";

export const names = (prefix: string, count: number): string[] =>
  Array.from({ length: count }, (_, i) => `${prefix}${i + 1}`);

export interface Simulation {
  samples: number;
  features: number;
  /** Sample i belongs to group i mod `groups`. */
  groups?: number;
  /** The spread of the groups' centres in each feature, against noise of 1. */
  separation?: number;
  seed?: number;
}

export function simulateLayer({
  samples,
  features,
  groups = 3,
  separation = 1,
  seed = 1,
}: Simulation): Layer {
  const normal = randomNormal.source(randomLcg(seed))();
  const centres = Float64Array.from({ length: groups * features }, () => separation * normal());
  const values = new Float64Array(samples * features).map((_, i) => centres[i % centres.length] + normal());
  return { name: "omics", features: names("F", features), values };
}

/** A cohort with one outcome of each type. `age` is noise; the others follow the groups. */
export function simulateCohort(simulation: Simulation): Cohort {
  const { samples, groups = 3, seed = 1 } = simulation;
  const uniform = randomLcg(seed + 1000);
  const normal = randomNormal.source(uniform)();
  const column = (value: (group: number) => number) =>
    new Float64Array(samples).map((_, i) => value(i % groups));
  return {
    samples: names("S", samples),
    layers: [simulateLayer(simulation)],
    outcomes: [
      { name: "marker", type: "numeric", values: column((group) => 1.5 * group + normal()) },
      { name: "age", type: "numeric", values: column(() => Math.round(60 + 10 * normal())) },
      {
        name: "disease",
        type: "binary",
        levels: ["no", "yes"],
        values: column((group) => Number(uniform() < (group === 0 ? 0.85 : 0.2))),
      },
      {
        name: "subtype",
        type: "categorical",
        levels: ["A", "B", "C"],
        values: column((group) => (uniform() < 0.7 ? group % 3 : Math.floor(3 * uniform()))),
      },
      {
        name: "stage",
        type: "ordinal",
        levels: ["I", "II", "III", "IV"],
        values: column((group) => Math.min(3, Math.floor(0.5 * group + 3 * uniform()))),
      },
      {
        name: "survival",
        type: "survival",
        values: column((group) => Math.round(-Math.log(1 - uniform()) * (group === 0 ? 300 : 1200))),
        events: column(() => Number(uniform() < 0.7)),
      },
    ],
  };
}
