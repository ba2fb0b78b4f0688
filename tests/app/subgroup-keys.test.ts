import { expect, test } from "vitest";
import { analysis } from "../../web/app/state.ts";
import * as keys from "../../web/app/subgroups/keys.ts";
import { parseAnalysis, type AnalysisInput } from "../../web/engine/analysis/analysis.ts";

const cases: [AnalysisInput, string[]][] = [
  [{ subgroups: { threshold: 0.01, rule: "fdr" } }, ["judgingKey"]],
  [{ subgroups: { resamples: 5 } }, ["stabilityKey"]],
  [{ subgroups: { heatmapFeatures: 5 } }, ["heatmapKey"]],
  [{ covariates: ["age"] }, ["testsKey"]],
  [{ subgroups: { minSize: 9 } }, ["stabilityKey", "testsKey"]],
  [{ subgroups: { linkage: "single" } }, ["testsKey", "treeKey"]],
  [{ preparation: { steps: [{ step: "z-score" }] } }, ["preparationKey", "treeKey"]],
  [{ pathways: { minSize: 3 } }, ["preparationKey", "treeKey"]],
  [{ compare: { folds: 3 } }, []],
];

test.each(cases)("%j changes only %j", (change, changed) => {
  analysis.value = parseAnalysis();
  const before = Object.entries(keys).map(([name, key]) => ({ name, key, value: key.value }));
  analysis.value = parseAnalysis(change);
  expect(before.flatMap(({ name, key, value }) => (key.value === value ? [] : [name])).sort()).toEqual(
    changed,
  );
});
