import { batchLesson } from "./batch.ts";
import { growthLesson } from "./growth.ts";
import { linkageLesson } from "./linkage.ts";
import { paretoLesson } from "./pareto.ts";
import { stabilityLesson } from "./stability.ts";
import { testingLesson } from "./testing.ts";

/** Each simulates a small cohort, and analyses it with the operations that any cohort goes through. */
export const lessonOperations = {
  growthLesson,
  linkageLesson,
  testingLesson,
  stabilityLesson,
  batchLesson,
  paretoLesson,
};
