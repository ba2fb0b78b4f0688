import { greatest, randomLcg, randomNormal, rollup, sum } from "d3";
import { createEngine, type Cohort, type Modules } from "../../web/library.ts";
import { names } from "../support/simulate.ts";
import { report, runR, time, writeDoubles } from "./harness.ts";

/** Three genes in five follow one of twelve factors, some faintly. */
function plantModules(samples: number, genes: number): Cohort {
  const normal = randomNormal.source(randomLcg(1))();
  const factors = Array.from({ length: samples }, () => Array.from({ length: 12 }, normal));
  const values = new Float64Array(samples * genes).map((_, i) => {
    const gene = i % genes;
    return (0.7 + (gene % 7) / 5) * (factors[Math.floor(i / genes)][gene % 20] ?? 0) + normal();
  });
  const layers = [{ name: "genes", features: names("G", genes), values }];
  return { samples: names("S", samples), layers, outcomes: [] };
}

/** The share of genes that both put in the same module, or both in none. */
function agreement({ modules }: Modules, labels: number[]): number {
  const shared = modules.map(({ genes }) => {
    const theirs = genes.map((gene) => labels[Number(gene.slice(1)) - 1]).filter((label) => label > 0);
    return (
      greatest(
        rollup(
          theirs,
          ({ length }) => length,
          (label) => label,
        ).values(),
      ) ?? 0
    );
  });
  const assigned = new Set(modules.flatMap(({ genes }) => genes));
  const neither = labels.filter((label, gene) => label === 0 && !assigned.has(`G${gene + 1}`)).length;
  return (sum(shared) + neither) / labels.length;
}

const engine = await createEngine();
for (const [samples, genes] of [
  [60, 1000],
  [200, 5000],
]) {
  const cohort = plantModules(samples, genes);
  const file = writeDoubles("modules", cohort.layers[0].values);
  for (const power of [undefined, 6]) {
    const analysis = { modules: { power, standardise: true } };
    const { seconds, result } = await time(2, () => engine.modules({ cohort, analysis }));
    const peer = runR<{ seconds: number; labels: number[] }>("modules.R", file, samples, genes, power ?? 0);
    report(`Modules, ${samples} × ${genes}, ${power ? "weighted" : "unweighted"}`, seconds, "s");
    report("  against WGCNA", (peer?.seconds ?? NaN) / seconds, "×", { atLeast: 2 });
    report("  genes placed as WGCNA places them", peer ? 100 * agreement(result, peer.labels) : NaN, "%");
  }
}
engine.close();
