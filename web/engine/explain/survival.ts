// Reads a Kaplan–Meier curve at any time.
import type { Estimate } from "../subgroups/results.ts";
import type { SurvivalCurve } from "./results.ts";

/** How many samples were followed for at least this long. */
export function atRiskAt({ time, atRisk }: SurvivalCurve, when: number): number {
  return atRisk[time.findIndex((next) => next >= when)] ?? 0;
}

/** NaN past the last follow-up, unless the curve has already reached 0. */
export function survivalAt(curve: SurvivalCurve, when: number): Estimate {
  const step = curve.time.findLastIndex((time) => time <= when);
  const [value, lower, upper] = [curve.survival, curve.lower, curve.upper].map((edge) => edge[step] ?? 1);
  return value > 0 && atRiskAt(curve, when) === 0
    ? { value: NaN, lower: NaN, upper: NaN }
    : { value, lower, upper };
}
