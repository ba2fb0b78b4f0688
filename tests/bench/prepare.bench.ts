import { randomLcg } from "d3";
import type { PreparationStep } from "../../web/engine/analysis/preparation.ts";
import { createEngine } from "../../web/engine/engine.ts";
import { names, simulateLayer } from "../support/simulate.ts";
import { report, runR, time, writeDoubles } from "./harness.ts";

const jobs: [key: string, label: string, steps: PreparationStep[]][] = [
  ["scaled", "cpm, log2, z-score", [{ step: "cpm" }, { step: "log2" }, { step: "z-score" }]],
  ["median", "median imputation", [{ step: "median" }]],
  ["knn", "nearest neighbours", [{ step: "knn", value: 10 }]],
];

const engine = await createEngine();
for (const [samples, features] of [
  [300, 500],
  [2000, 1000],
  [200, 20_000],
]) {
  const uniform = randomLcg(1);
  const layer = simulateLayer({ samples, features });
  layer.values = layer.values.map((value) => (uniform() < 0.05 ? NaN : 2 ** value));
  const cohort = { samples: names("S", samples), layers: [layer], outcomes: [] };
  const file = writeDoubles("prepare.bin", layer.values);
  const peer = runR<Record<string, { seconds: number; squares: number }>>(
    "prepare.R",
    file,
    samples,
    features,
  );
  for (const [key, label, steps] of jobs) {
    const { seconds, result } = await time(3, () =>
      engine.prepare({ cohort, analysis: { preparation: { steps } } }),
    );
    const squares = result.cohort.layers[0].values
      .subarray(0, features)
      .reduce((sum, value) => sum + (value ** 2 || 0), 0);
    if (peer && !(Math.abs(squares / peer[key].squares - 1) < 1e-9))
      throw new Error(`${label} differs from R.`);
    report(`${label}, ${samples} × ${features}`, (peer?.[key].seconds ?? NaN) / seconds, "× R", {
      atLeast: 2,
    });
  }
}
engine.close();
