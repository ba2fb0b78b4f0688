// Shuffles and resampled trees on QMDiab, in units of one plain analysis in R.
import { ok } from "node:assert";
import { createEngine } from "../../web/library.ts";
import { qmdiab } from "./cohorts.ts";
import { report, runR, time, writeDoubles } from "./harness.ts";

const cohort = await qmdiab();
const { samples, outcomes, layers } = cohort;
const table = Float64Array.from(samples.flatMap((_, i) => outcomes.map(({ values }) => values[i])));
const r = runR<{ seconds: number; p: number[] }>(
  "belief.R",
  writeDoubles("omics", layers[0].values),
  writeDoubles("outcomes", table),
  samples.length,
);

const engine = await createEngine();
const analyse = (permutations: number) =>
  time(5, () => engine.subgroups({ cohort, analysis: { subgroups: { permutations } } }));
const plain = await analyse(0);
const shuffled = await analyse(10_000);
const regrown = await time(5, () =>
  engine.stability({ cohort, analysis: { subgroups: { resamples: 100 } } }),
);
const ours = plain.result.associations.flatMap(({ p }) => (Number.isNaN(p) ? [] : p)).sort((a, b) => a - b);
ok(!r || r.p.every((p, i) => Math.abs(ours[i] - p) <= 1e-6 * p));

const inR = r?.seconds ?? NaN;
report("the plain analysis, against R", inR / plain.seconds, "×", { atLeast: 2 });
report("10,000 permutations", shuffled.seconds / inR, "R analyses", { atMost: 10 });
report("100 resampled trees", regrown.seconds / inR, "R analyses", { atMost: 2 });
