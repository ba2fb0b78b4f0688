import type { SampleFilter } from "../analysis/preparation.ts";
import type { Cohort, Outcome } from "../cohort.ts";
import { findOutcome } from "../study.ts";
import { counted } from "./notes.ts";

/** Such as `age is from 40 to 60`. */
export function describeFilter({ outcome, levels, min, max }: SampleFilter): string {
  const lower = min === undefined ? "" : max === undefined ? `at least ${min}` : `from ${min} to ${max}`;
  const range = lower || (max === undefined ? "" : `at most ${max}`);
  const conditions = [levels && (levels.join(" or ") || "none of its levels"), range].filter(Boolean);
  return `${outcome} is ${conditions.join(" and ") || "known"}`;
}

function codeOf({ name, levels }: Outcome, level: string): number {
  const code = levels ? levels.indexOf(level) : Number(level.trim() || NaN);
  if (levels && code < 0) throw new Error(`"${name}" has no level "${level}". It has: ${levels.join(", ")}.`);
  if (Number.isNaN(code)) throw new Error(`"${name}" holds numbers, so it is never "${level}".`);
  return code;
}

function testFor(outcome: Outcome, { levels, min, max }: SampleFilter): (value: number) => boolean {
  const codes = levels && new Set(levels.map((level) => codeOf(outcome, level)));
  const amounts = min === undefined && max === undefined ? undefined : outcome.levels?.map(Number);
  if (amounts?.some(Number.isNaN)) {
    throw new Error(
      `"${outcome.name}" has no range. Choose among its levels: ${outcome.levels?.join(", ")}.`,
    );
  }
  return (value) => {
    const amount = amounts ? amounts[value] : value;
    return (codes?.has(value) ?? true) && amount >= (min ?? -Infinity) && amount <= (max ?? Infinity);
  };
}

/** The positions of the samples that pass every filter, and what each filter did. */
export function filterSamples(cohort: Cohort, filters: SampleFilter[]): { kept: number[]; notes: string[] } {
  let kept = [...cohort.samples.keys()];
  const notes = filters.map((filter) => {
    const outcome = findOutcome(cohort, filter.outcome);
    const { values, events } = outcome;
    const passes = testFor(outcome, filter);
    const before = kept.length;
    const known = kept.filter((sample) => !Number.isNaN(values[sample] + (events?.[sample] ?? 0)));
    kept = known.filter((sample) => passes(values[sample]));
    const condition = describeFilter(filter);
    if (kept.length < 2) {
      throw new Error(`Keeping samples where ${condition} leaves ${kept.length}. At least two are needed.`);
    }
    const unknown = before - known.length;
    const why = unknown > 0 ? ` It is unknown for ${counted(unknown)} of those left out.` : "";
    return `Kept ${counted(kept.length)} of ${counted(before, "sample")}, where ${condition}.${why}`;
  });
  return { kept, notes };
}
