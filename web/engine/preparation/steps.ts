import type { Method } from "../methods.ts";

/**
 * In the order in which they run: library sizes count every feature, half a minimum makes sense only before
 * the logarithm, variances and neighbours only after it, and scaling comes last.
 */
export const preparationSteps = {
  cpm: { label: "Counts per million", help: "Evens out sequencing depth between samples." },
  "max-missing": { label: "Missingness filter", help: "Removes features that too many samples lack." },
  "half-minimum": {
    label: "Half the minimum",
    help: "Half the feature's smallest positive value; suits values below the limit of detection.",
  },
  log2: { label: "Log2", help: "Makes equal ratios count equally, in small features and large." },
  "min-variance": { label: "Variance filter", help: "Removes features whose variance is no greater." },
  "most-variable": { label: "Most variable features", help: "Keeps those with the largest variance." },
  median: { label: "Median", help: "The feature's median over the samples that have it." },
  knn: { label: "Nearest neighbours", help: "The feature's mean in the most similar samples that have it." },
  "z-score": { label: "Z-score", help: "Gives every feature the same weight: mean 0, standard deviation 1." },
} satisfies Record<string, Method>;
export type StepName = keyof typeof preparationSteps;

export const imputations = ["median", "half-minimum", "knn"] as const satisfies StepName[];
export type ImputationName = (typeof imputations)[number];

export function isImputation(name: string): name is ImputationName {
  return imputations.some((imputation) => imputation === name);
}
