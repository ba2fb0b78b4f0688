// Every distance against R's `dist` or `cor`, and every linkage against fastcluster, on awkward inputs too.
import { randomLcg, sum } from "d3";
import { ok } from "node:assert";
import { layerMatrix, type Layer } from "../../web/engine/cohort.ts";
import { loadCore, withHandle } from "../../web/engine/core.ts";
import { distances, linkages, methodNames } from "../../web/engine/methods.ts";
import { simulateLayer } from "../support/simulate.ts";
import { report, runR, time, writeDoubles } from "./harness.ts";

const { core } = await loadCore(1);
const uniform = randomLcg(1);

function table(
  samples: number,
  features: number,
  change: (value: number, sample: number) => number = (value) => value,
): Layer {
  const layer = simulateLayer({ samples, features, groups: 5, separation: 0.3 });
  return { ...layer, values: layer.values.map((value, i) => change(value, Math.floor(i / features))) };
}

function inR(layer: Layer, kind: string, names: string[]) {
  type Timings = Record<string, { seconds: number; sum: number }>;
  return runR<Timings>(
    "distances.R",
    writeDoubles("table", layer.values),
    layerMatrix(layer).rows,
    kind,
    ...names,
  );
}

const agrees = (values: Float64Array, expected?: number) =>
  expected === undefined || Math.abs(sum(values) - expected) <= 1e-9 * Math.abs(expected);
const all = methodNames(distances);

for (const [input, layer, names] of [
  ["1000 × 1000", table(1000, 1000), all],
  [
    "300 × 1000, a tenth missing",
    table(300, 1000, (value) => (uniform() < 0.1 ? NaN : value)),
    all.filter((name) => name !== "cosine"),
  ],
  ["150 × 30000, sparse 0 and 1", table(150, 30_000, (value) => Number(value > 2)), all],
] as const) {
  const r = inR(layer, "distance", names);
  for (const name of names) {
    const { seconds, result } = await time(2, () =>
      withHandle(core.computeDistances(layerMatrix(layer), name), core.distanceValues),
    );
    ok(agrees(result, r?.[name].sum), name);
    report(`${input}: ${name}`, (r?.[name].seconds ?? NaN) / seconds, "×", { atLeast: 2 });
  }
}

const agglomerative = methodNames(linkages).filter((name) => name !== "diana");
for (const [input, layer] of [
  ["5000 samples", table(5000, 30)],
  ["5000 samples, ever nearer a hub", table(5000, 30, (value, sample) => value * (5000 - sample))],
] as const) {
  const r = inR(layer, "linkage", agglomerative);
  const whole = core.computeDistances(layerMatrix(layer), "euclidean");
  for (const name of agglomerative) {
    // fastcluster copies its input too.
    const { seconds, result } = await time(2, () =>
      withHandle(core.copyDistances(whole), (copy) => core.useUpForTree(copy, name)),
    );
    ok(agrees(result.height, r?.[name].sum), name);
    report(`${input}: ${name}`, (r?.[name].seconds ?? NaN) / seconds, "×", { atLeast: 2 });
  }
  whole.delete();
}
