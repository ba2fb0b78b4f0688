import { createEngine } from "../../web/engine/engine.ts";
import { simulateCohort } from "../support/simulate.ts";
import { report, runR, time, writeDoubles } from "./harness.ts";

const engine = await createEngine({ reuse: true });
for (const [samples, features] of [
  [356, 501],
  [20_000, 500],
  [1000, 60_000],
]) {
  const cohort = simulateCohort({ samples, features });
  const left = Math.round(0.3 * samples);
  const groups = [
    { name: "left", samples: cohort.samples.slice(0, left) },
    { name: "right", samples: cohort.samples.slice(left) },
  ];
  const { seconds, result } = await time(3, () => engine.drivers({ cohort, groups })[0]);
  const file = writeDoubles("drivers", cohort.layers[0].values);
  const peer = runR<{ seconds: number; first: number; auc: number }>(
    "explain.R",
    file,
    samples,
    features,
    left,
  );
  const [first] = result.ranking;
  if (peer && (peer.first !== first || Math.abs(peer.auc - result.statistics.auc[first]) > 1e-12)) {
    throw new Error("R found another top driver.");
  }
  report(`Drivers, ${samples} × ${features}`, seconds, "s");
  report("  against base R", (peer?.seconds ?? NaN) / seconds, "×", { atLeast: 2 });
}
engine.close();
