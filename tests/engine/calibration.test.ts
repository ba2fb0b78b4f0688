import { max, min } from "d3";
import { expect, test } from "vitest";
import { createEngine } from "../../web/library.ts";
import { falseAlarms, plantedRecovery } from "../support/calibration.ts";

const engine = await createEngine();

test("on 5,000 null cohorts the permutation and default rules hold their level, and the paper's does not", () => {
  const alarms = falseAlarms(engine, { cohorts: 5000, samples: 100, permutations: 19 });
  const twoStandardErrors = 2 * Math.sqrt((0.05 * 0.95) / 5000);
  expect(Math.abs(alarms.permutation - 0.05)).toBeLessThan(twoStandardErrors);
  expect(alarms.study).toBeLessThanOrEqual(alarms.permutation);
  expect(alarms.paper).toBeGreaterThan(0.1);
});

test("planted nested subgroups are found, and are clearly more stable than splits of noise", () => {
  const { found, planted, noise } = plantedRecovery(engine, 10);
  expect(found).toBeGreaterThan(0.85);
  expect(min(planted)).toBeGreaterThan(max(noise)! + 0.2);
});
