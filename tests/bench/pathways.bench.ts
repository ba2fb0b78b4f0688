// The real files are used if they are at hand; otherwise simulated ones of their size stand in.
// PATHWAYS_SIZE=small or large runs only that case, and PATHWAYS_JOB only that score.
import { mean, randomLcg } from "d3";
import { existsSync, openAsBlob, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { confidentNetwork, finderOf, matchSets, nodesOfFeatures } from "../../web/engine/pathways/match.ts";
import { createEngine, parseAnalysis, readCohort, type Cohort, type Knowledge } from "../../web/library.ts";
import { names, simulateLayer } from "../support/simulate.ts";
import { report, runR, scratch, time, writeDoubles } from "./harness.ts";

const folder = process.env.PATHWAYS_DATA ?? "../shared/data";

function simulateKnowledge(genes: string[], sets: number, usualSize: number): Knowledge {
  const uniform = randomLcg(1);
  const gene = (): number => Math.floor(13_000 * uniform() ** 2);
  const members = (): string[] =>
    Array.from({ length: 5 - usualSize * Math.log(uniform()) }, () => genes[gene()]);
  const ends = (): Int32Array => Int32Array.from({ length: 156_000 }, gene);
  return {
    collections: [{ name: "sets", sets: names("set", sets).map((name) => ({ name, genes: members() })) }],
    network: { name: "network", genes, from: ends(), to: ends() },
    mappings: [],
    geneLists: [],
  };
}

async function realCohort(sets: string): Promise<Cohort | undefined> {
  const paths = [
    "tcga-brca-expression/mrna.csv",
    `knowledge/${sets}`,
    "knowledge/string_v12_score800_edges.tsv",
  ];
  if (!paths.every((path) => existsSync(join(folder, path)))) return undefined;
  const open = async (path: string) => ({ name: basename(path), data: await openAsBlob(join(folder, path)) });
  return (await readCohort(await Promise.all(paths.map(open)))).cohort;
}

function simulated(samples: number, features: number, knowledge: Knowledge): Cohort {
  const genes = [...knowledge.network!.genes, ...names("other", features)].slice(0, features);
  const layers = [{ ...simulateLayer({ samples, features }), features: genes }];
  return { samples: names("S", samples), layers, outcomes: [], knowledge };
}

const cases: Record<string, () => Promise<Cohort>> = {
  small: async () =>
    (await realCohort("h.all.v7.0.symbols.gmt")) ??
    simulated(200, 3437, simulateKnowledge(names("G", 13_000), 50, 100)),
  large: async () =>
    simulated(
      1000,
      20_000,
      (await realCohort("ReactomePathways.gmt"))?.knowledge ??
        simulateKnowledge(names("G", 13_000), 1900, 35),
    ),
};

/** The matched sets and the network, with R's indices. */
function writeKnowledge({ layers: [layer], knowledge }: Cohort, onNetwork: boolean): string {
  const { genes, links } = confidentNetwork(knowledge!.network!);
  const find = finderOf(onNetwork ? genes : layer.features, []);
  const forR = (indices: Int32Array) => Array.from(indices, (index) => (index < 0 ? null : index + 1));
  const sets = matchSets(knowledge!.collections[0].sets, find, parseAnalysis().pathways).members.map(forR);
  const nodes = forR(nodesOfFeatures(layer.features, finderOf(genes, [])));
  writeFileSync(
    join(scratch, "knowledge.json"),
    JSON.stringify({ sets, nodes, from: forR(links.from), to: forR(links.to) }),
  );
  return join(scratch, "knowledge.json");
}

function asCounts(cohort: Cohort): Cohort {
  const [layer] = cohort.layers;
  const centre = mean(layer.values.subarray(0, layer.features.length))!;
  return {
    ...cohort,
    layers: [{ ...layer, values: layer.values.map((value) => Math.round(500 * 2 ** (value - centre))) }],
  };
}

const [one, two] = [await createEngine(), await createEngine({ threads: 2 })];
for (const [size, load] of Object.entries(cases)) {
  if ((process.env.PATHWAYS_SIZE ?? size) !== size) continue;
  const whole = await load();
  // R's Poisson kernel would take about half an hour on the large case.
  for (const job of [
    "diffrank",
    "diffrank-tuned",
    "gsva",
    ...(size === "small" ? ["poisson"] : []),
    "rwr-fgsea",
  ]) {
    if ((process.env.PATHWAYS_JOB ?? job) !== job) continue;
    const cohort = job === "poisson" ? asCounts(whole) : whole;
    const [{ values, features }, samples] = [cohort.layers[0], cohort.samples.length];
    const request = {
      cohort,
      method: job === "poisson" ? "gsva" : job.replace("-tuned", ""),
      analysis: { pathways: { kernel: job === "poisson" ? ("poisson" as const) : undefined } },
    };
    const runs = size === "small" && job !== "rwr-fgsea" ? 5 : 1;
    const [single, double] = [
      await time(runs, () => one.pathways(request)),
      await time(runs, () => two.pathways(request)),
    ];
    const files = [
      writeDoubles("pathways.bin", values),
      samples,
      features.length,
      writeKnowledge(cohort, job === "rwr-fgsea"),
    ];
    const peer = runR<{ seconds: number; first: number[] }>("pathways.R", ...files, job, 2);

    const [scores] = single.result.layers;
    const gap = mean(peer?.first ?? [], (score, set) => Math.abs(score - scores.values[set])) ?? 0;
    // R's GSVA reads a table, and its RWR-FGSEA draws other random sets.
    if (!(gap < ({ gsva: 1e-3, poisson: 1e-5, "rwr-fgsea": 0.05 }[job] ?? 1e-8)))
      throw new Error(`${job} differs from R by ${gap}.`);
    const what = `${job}, ${samples} × ${features.length}, ${scores.features.length} sets`;
    report(`${what}: one thread`, single.seconds, "s");
    report(`${what}: against R`, (peer?.seconds ?? NaN) / single.seconds, "× R", {
      atLeast: job.endsWith("tuned") ? 2 : 10,
    });
    report(`${what}: two threads`, single.seconds / double.seconds, "× one", { atLeast: 1.7 });
  }
}
one.close();
two.close();
