// Not timings: how often each rule is wrong on cohorts whose truth is known.
import { max, mean, min } from "d3";
import { createEngine } from "../../web/library.ts";
import { falseAlarms, plantedRecovery } from "../support/calibration.ts";
import { report } from "./harness.ts";

const engine = await createEngine({ threads: 2 });
const designs = {
  "all outcomes": {},
  "skewed, uneven split": { lopsided: true, outcomes: ["log-normal", "very skewed", "exponential"] },
  "with covariates": { covariates: ["exponential", "common"], permutations: 39 },
};
for (const [name, design] of Object.entries(designs)) {
  const alarms = falseAlarms(engine, { cohorts: 2000, samples: 200, permutations: 1000, ...design });
  // Two standard errors above 5%.
  const level = { atMost: 6 };
  const cohorts = `null, ${name}`;
  report(`${cohorts}: p_adjusted marks something in`, 100 * alarms.paper, "%");
  report(`${cohorts}: p_study alone`, 100 * alarms.bonferroni, "%");
  report(`${cohorts}: the permutation rule`, 100 * alarms.permutation, "%", level);
  report(`${cohorts}: the default rule`, 100 * alarms.study, "%", level);
}
const { found, planted, noise } = plantedRecovery(engine, 100);
report("nested subgroups: both planted findings at the right splits", 100 * found, "%");
report("stability of planted splits, mean", mean(planted)!, "");
report("stability of planted splits, lowest", min(planted)!, "");
report("stability of splits in noise, mean", mean(noise)!, "");
report("stability of splits in noise, highest", max(noise)!, "");
engine.close();
