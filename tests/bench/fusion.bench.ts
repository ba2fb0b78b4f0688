// Each integration method, from the tables to its result, against its plain statement in R.
import { createEngine } from "../../web/engine/engine.ts";
import { integrations } from "../../web/engine/fusion/methods.ts";
import { methodNames } from "../../web/engine/methods.ts";
import { adjustedRand, simulateLayers } from "../support/layers.ts";
import { report, runR, time, writeDoubles } from "./harness.ts";

const [k, factors] = [3, 10];
const engine = await createEngine();
for (const samples of [350, 2000]) {
  const cohort = simulateLayers(
    samples,
    [300, 200, 100].map((features) => ({ features, separation: 0.35 })),
  );
  const files = cohort.layers.map(({ name, values }) => writeDoubles(`${name}.bin`, values));
  const peer = runR<Record<string, { seconds: number; result: number[] }>>(
    "fusion.R",
    samples,
    k,
    factors,
    ...files,
  );
  const runs = samples < 1000 ? 5 : 2;
  const show = (key: string, label: string, seconds: number): void =>
    report(`${label}, ${samples} samples in 3 layers`, (peer?.[key].seconds ?? NaN) / seconds, "× R", {
      atLeast: 2,
    });

  for (const method of methodNames(integrations)) {
    const { label } = integrations[method];
    const { seconds, result } = await time(runs, () => engine.integrate({ cohort, method, k }));
    const { labels } =
      method === "intnmf"
        ? engine.integrate({ cohort, method, k, analysis: { fusion: { nmfStarts: 1 } } })
        : result;
    const agreement = peer ? adjustedRand(peer[method].result, labels) : 1;
    if (agreement < 1) throw new Error(`${label} differs from R: the adjusted Rand index is ${agreement}.`);
    show(method, label, seconds);
  }
  const { seconds, result } = await time(runs, () => engine.jointFactors({ cohort, factors }));
  if (peer?.factors.result.some((share, v) => !(Math.abs(result.explained.values[v] - share) < 1e-6))) {
    throw new Error("The factor model differs from R.");
  }
  show("factors", "Factor model", seconds);
}
engine.close();
