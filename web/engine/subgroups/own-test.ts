// A test that the user wrote. It travels with a request and never with the analysis, so opening a saved
// analysis runs no code.
import type { Outcome } from "../cohort.ts";
import type { Sides } from "./sides.ts";
import { untested, type TestResult } from "./results.ts";

/** A number, a category's name, or null if unknown. */
export type OwnTestValue = number | string | null;

/**
 * Gets one array for each column (for survival two: time, then event) and each sample's side, all for the
 * samples of one split. Returns a `p` of NaN if the split cannot be tested.
 */
export type OwnTestFunction = (
  columns: OwnTestValue[][],
  sides: ("left" | "right")[],
) => { p: number; statistic?: number };

export interface OwnTest<Test = OwnTestFunction> {
  /** What the results call the test. */
  name: string;
  /** One outcome, whose usual test this replaces, or several, which become one more outcome named `a + b`. */
  outcomes: string[];
  test: Test;
}

export const ownOutcomeName = ({ outcomes }: OwnTest<unknown>): string => outcomes.join(" + ");

/** The function that a module exports by default. */
export async function importOwnTest(address: string, name: string): Promise<OwnTestFunction> {
  const module = (await import(/* @vite-ignore */ address).catch((error: Error) => {
    throw new Error(`The test in ${name} could not be loaded: ${error.message}`);
  })) as { default?: unknown };
  if (typeof module.default !== "function")
    throw new Error(`${name} must have a function as its default export.`);
  return module.default as OwnTestFunction;
}

function columnsOf({ values, levels, events }: Outcome, samples: number[]): OwnTestValue[][] {
  const column = (of: Float64Array): OwnTestValue[] =>
    samples.map((i) => (Number.isNaN(of[i]) ? null : levels ? levels[of[i]] : of[i]));
  return events ? [column(values), column(events)] : [column(values)];
}

export function runOwnTest({ name, test }: OwnTest, outcomes: Outcome[], { left, right }: Sides): TestResult {
  const samples = [...left, ...right];
  const columns = outcomes.flatMap((outcome) => columnsOf(outcome, samples));
  const complete = samples.map((_, row) => columns.every((column) => column[row] !== null));
  const knownLeft = complete.slice(0, left.length).filter(Boolean).length;
  const knownRight = complete.slice(left.length).filter(Boolean).length;
  const noted = (note: string): TestResult => ({ ...untested(name, note), knownLeft, knownRight });
  let answer: Partial<ReturnType<OwnTestFunction>> | undefined;
  try {
    answer = test(
      columns,
      samples.map((_, row) => (row < left.length ? "left" : "right")),
    );
  } catch (error) {
    return noted(`the test failed: ${error instanceof Error ? error.message : String(error)}`);
  }
  const { p, statistic = NaN } = answer ?? {};
  if (typeof p !== "number" || p < 0 || p > 1 || typeof statistic !== "number") {
    throw new Error(`The test ${name} must return { p, statistic } as numbers, with p from 0 to 1.`);
  }
  return { ...noted(Number.isNaN(p) ? "the test gave no p-value" : ""), p, statistic };
}
