import * as v from "valibot";
import { limits } from "../cohort.ts";
import { fusions } from "../fusion/methods.ts";
import { distances, linkages, methodNames, rules, tests, testsByType } from "../methods.ts";
import { numberBetween, wholeNumber } from "./values.ts";

const testFor = <Choices extends readonly [string, ...string[]]>(choices: Choices) =>
  v.optional(v.picklist(choices), choices[0] as Choices[0]);

export const subgroupSettings = v.strictObject({
  /** Grow the tree on an embedding, named as in a comparison, such as `pca:5`. */
  embedding: v.optional(v.string(), "none"),
  distance: v.optional(v.picklist(methodNames(distances)), "euclidean"),
  linkage: v.optional(v.picklist(methodNames(linkages)), "ward.D2"),
  /** How several layers become one set of distances. */
  fusion: v.optional(v.picklist(methodNames(fusions)), "weighted"),
  /** One for each layer; equal by default. */
  weights: v.optional(v.array(numberBetween(0, 1e9))),
  /** The fewest samples on each side of a tested split; by default 5% of the cohort, and at least 5. */
  minSize: v.optional(wholeNumber(1, limits.samples)),
  testByType: v.optional(
    v.strictObject({
      numeric: testFor(testsByType.numeric),
      binary: testFor(testsByType.binary),
      categorical: testFor(testsByType.categorical),
      ordinal: testFor(testsByType.ordinal),
      survival: testFor(testsByType.survival),
    }),
    {},
  ),
  /** Takes precedence over `testByType`. */
  testByOutcome: v.optional(
    v.array(v.strictObject({ outcome: v.string(), test: v.picklist(methodNames(tests)) })),
    () => [],
  ),
  rule: v.optional(v.picklist(methodNames(rules)), "study"),
  threshold: v.optional(numberBetween(1e-300, 1), 0.05),
  /** Shuffles of the outcomes behind the permutation p-values; 0 for none. */
  permutations: v.optional(wholeNumber(0, 1_000_000), 1000),
  /** Trees regrown to measure each split's stability. */
  resamples: v.optional(wholeNumber(1, 10_000), 100),
  /** The heatmap shows at most this many features of a layer, the most variable. */
  heatmapFeatures: v.optional(wholeNumber(1, 5000), 1000),
});

export type SubgroupSettings = v.InferOutput<typeof subgroupSettings>;
