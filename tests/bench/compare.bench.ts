// PCA with 2 to 8 components × k-means, DIANA and Gaussian mixtures × k = 2 to 6, on 5 folds × 2 repeats.
import { randomLcg, shuffler } from "d3";
import { createEngine, parseAnalysis, scoreComparison, type Comparison } from "../../web/library.ts";
import { qmdiab } from "./cohorts.ts";
import { report, runR, time, writeDoubles } from "./harness.ts";

const { samples, layers } = await qmdiab();
const shuffle = shuffler(randomLcg(1));
const repeats = [1, 2].map(() => shuffle(samples.map((_, i) => i % 5)));
const folds = Float64Array.from(samples.flatMap((_, i) => repeats.map((repeat) => repeat[i])));
const analysis = parseAnalysis({
  compare: {
    embeddings: [2, 3, 4, 5, 6, 7, 8].map((dimensions) => `pca:${dimensions}`),
    methods: ["kmeans", "diana", "gmm"],
    k: [2, 3, 4, 5, 6],
  },
});

async function timeGrid(threads: number): Promise<{ seconds: number; result: Comparison }> {
  const engine = await createEngine({ threads });
  const resamples = { samples, columns: ["first", "second"], values: folds };
  const timed = await time(3, () =>
    engine.compare({ cohort: { samples, layers, outcomes: [] }, analysis, resamples }),
  );
  engine.close();
  return timed;
}

const [one, two] = [await timeGrid(1), await timeGrid(2)];
const r = runR<{ seconds: number; silhouette: number[]; stability_ari: number[] }>(
  "compare.R",
  writeDoubles("data", layers[0].values),
  writeDoubles("folds", folds),
  samples.length,
);

console.log("  1,260 clusterings of 356 samples × 501 features");
report("one thread", one.seconds, "s");
report("plain R loop", r?.seconds ?? NaN, "s");
report("against the R loop", (r?.seconds ?? NaN) / one.seconds, "×", { atLeast: 10 });
report("two threads against one", one.seconds / two.seconds, "×", { atLeast: 1.8 });

// k-means starts at random, so only the other two should agree with R to the last digits.
const { pipelines } = scoreComparison([one.result], analysis.compare.scoring);
for (const method of analysis.compare.methods) {
  for (const key of ["silhouette", "stability_ari"] as const) {
    const own = pipelines.filter(({ result }) => result.method === method);
    const gaps = own.map(({ index, mean }) => Math.abs(mean(key) - (r?.[key][index] ?? NaN)));
    report(`${method}: largest difference from R in mean ${key}`, Math.max(...gaps), "");
  }
}
