// The choices of the lesson on testing, by the p-value that each one reads.
import type { Method } from "../methods.ts";
import type { Association } from "../subgroups/results.ts";

export const corrections = {
  p: { label: "None", help: "Each test is judged as if it were the only one." },
  pAdjusted: { label: "For splits", help: "Each p-value is multiplied by the number of splits." },
  pStudy: {
    label: "For splits and outcomes",
    help: "Each p-value is multiplied by the number of tests, as it is for Cohortree's findings.",
  },
} satisfies Partial<Record<keyof Association, Method>>;
export type Correction = keyof typeof corrections;

export type PValues = Record<Correction, number>;

export const lessonThreshold = 0.05;

export function passing<Test extends PValues>(tests: Test[], correction: Correction): Test[] {
  return tests.filter((test) => test[correction] <= lessonThreshold);
}
