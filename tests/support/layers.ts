// Simulated cohorts of three layers, and how well each way of integrating them finds what was planted.
import { randomLcg, randomNormal } from "d3";
import type { Cohort, Layer } from "../../web/engine/cohort.ts";
import { pipelineLabel } from "../../web/engine/compare/grid.ts";
import type { Engine } from "../../web/engine/engine.ts";
import { fusions, integrations } from "../../web/engine/fusion/methods.ts";
import { methodNames } from "../../web/engine/methods.ts";
import { names } from "./simulate.ts";

export interface PlantedLayer {
  features: number;
  /** The spread of the groups' centres in each feature, against noise of 1. */
  separation: number;
  /** Its groups cut across the planted ones. */
  crossed?: boolean;
}

const groups = 3;
const scales = [1, 1000, 0.001];

/** Sample i is in the planted group i mod 3. The layers' scales differ a thousandfold. */
export function simulateLayers(samples: number, planted: PlantedLayer[], seed = 1): Cohort {
  const normal = randomNormal.source(randomLcg(seed))();
  const layers = planted.map(({ features, separation, crossed }, v): Layer => {
    const centres = Float64Array.from({ length: groups * features }, () => separation * normal());
    const values = new Float64Array(samples * features).map((_, at) => {
      const sample = Math.floor(at / features);
      const group = (crossed ? Math.floor(sample / groups) : sample) % groups;
      return scales[v % scales.length] * (centres[group * features + (at % features)] + normal());
    });
    return { name: "abcdef"[v], features: names("F", features), values };
  });
  const values = new Float64Array(samples).map((_, i) => i % groups);
  const outcome = { name: "planted", type: "categorical" as const, levels: ["A", "B", "C"], values };
  return { samples: names("S", samples), layers, outcomes: [outcome] };
}

const faint = { features: 100, separation: 0.24 };
const fair = { features: 100, separation: 0.28 };

export const scenarios = {
  "faint in all": [faint, faint, faint],
  "one is noise": [fair, fair, { features: 100, separation: 0 }],
  "one is wide noise": [fair, fair, { features: 1000, separation: 0 }],
  "one is narrow noise": [fair, fair, { features: 8, separation: 0 }],
  "one disagrees": [fair, fair, { ...fair, crossed: true }],
  "one disagrees strongly": [fair, fair, { features: 100, separation: 0.5, crossed: true }],
} satisfies Record<string, PlantedLayer[]>;

/** The adjusted Rand index of two labellings, from its definition over pairs. */
export function adjustedRand(first: ArrayLike<number>, second: ArrayLike<number>): number {
  let [both, inFirst, inSecond, pairs] = [0, 0, 0, 0];
  for (let i = 0; i < first.length; i++) {
    for (let j = 0; j < i; j++, pairs++) {
      const [a, b] = [Number(first[i] === first[j]), Number(second[i] === second[j])];
      [both, inFirst, inSecond] = [both + a * b, inFirst + a, inSecond + b];
    }
  }
  const expected = (inFirst * inSecond) / pairs;
  return (both - expected) / ((inFirst + inSecond) / 2 - expected);
}

export const bestLayer = "Best layer alone";

/** Each method's agreement with the planted groups. The best layer has the best of three clusterers too. */
export function recoveries(engine: Engine, cohort: Cohort): Map<string, number> {
  const score = (labels: ArrayLike<number>): number => adjustedRand(cohort.outcomes[0].values, labels);
  const methods = ["kmeans" as const, "spectral" as const, "kernel-kmeans" as const];
  const compare = { embeddings: ["none", "factors:5"], methods, k: [groups], folds: 2, repeats: 1 };
  const found = new Map([[bestLayer, -1]]);
  for (const result of engine.compare({ cohort, analysis: { compare } }).results) {
    const ari = score(result.labels.subarray(0, cohort.samples.length));
    if (!result.dataset.includes("+")) found.set(bestLayer, Math.max(ari, found.get(bestLayer)!));
    else if (result.method === "kmeans") found.set(pipelineLabel({ ...result, k: undefined }), ari);
  }
  for (const method of methodNames(integrations)) {
    found.set(integrations[method].label, score(engine.integrate({ cohort, method, k: groups }).labels));
  }
  for (const fusion of methodNames(fusions)) {
    const { tree } = engine.subgroups({ cohort, analysis: { outcomes: [], subgroups: { fusion } } });
    found.set(`Ward tree: ${fusions[fusion].label}`, score(engine.cutTree({ tree, groups })));
  }
  return found;
}
