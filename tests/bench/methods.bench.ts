// Each embedding and clusterer alone, against its R package. A clusterer runs for k = 2 to 6 on 8 principal
// components, unless its name gives another count.
import { execFileSync } from "node:child_process";
import { simulateCohort } from "../support/simulate.ts";
import { qmdiab } from "./cohorts.ts";
import { report, runR, writeDoubles } from "./harness.ts";

interface Timing {
  name: string;
  seconds: number;
  objective: number;
}

const everywhere =
  "pca kmeans-2 kmeans-8 kmeans-50 mixtures-2 mixtures-8 diana pam louvain spectral kernel-kmeans umap tsne";

execFileSync("npx", ["tsx", "wasm/toolchain/main.ts", "methods"], { stdio: ["ignore", "ignore", "inherit"] });
for (const { cohort, runs, methods } of [
  { cohort: await qmdiab(), runs: 3, methods: `${everywhere} kmeans-all mixtures-50` },
  {
    cohort: simulateCohort({ samples: 1500, features: 300, groups: 6, separation: 0.2 }),
    runs: 2,
    methods: everywhere,
  },
]) {
  const { values } = cohort.layers[0];
  const samples = cohort.samples.length;
  const features = values.length / samples;
  const args = [writeDoubles("data", values), samples, features, runs, ...methods.split(" ")].map(String);
  const lines = execFileSync(process.execPath, ["build/wasm/tests/bench/methods_bench.cjs", ...args], {
    encoding: "utf8",
  });
  const inR = runR<Timing[]>("methods.R", ...args);
  for (const [i, line] of lines.trim().split("\n").entries()) {
    const { name, seconds, objective } = JSON.parse(line) as Timing;
    const label = `${samples} × ${features}: ${name}`;
    report(`${label} against R`, (inR?.[i].seconds ?? NaN) / seconds, "×", { atLeast: 2 });
    if (inR && objective !== 0)
      report(
        `${label}, objective less R's`,
        (100 * (objective - inR[i].objective)) / Math.abs(objective),
        "%",
      );
  }
}
