// The methods that build and test a tree, under the names that the core knows them by.

export interface Method {
  label: string;
  help: string;
}

export function methodNames<Name extends string>(registry: Record<Name, unknown>): Name[] {
  return Object.keys(registry) as Name[];
}

export const distances = {
  euclidean: { label: "Euclidean", help: "Straight-line distance on the values as given." },
  manhattan: { label: "Manhattan", help: "Sum of absolute differences; less swayed by a few large ones." },
  maximum: { label: "Maximum", help: "The largest difference in any one feature." },
  canberra: { label: "Canberra", help: "Differences relative to the size of the values; suits counts." },
  binary: { label: "Binary", help: "Share of features present in one sample only; suits mutations." },
  cosine: { label: "Cosine", help: "Compares the direction of two profiles and ignores their size." },
  pearson: { label: "Pearson correlation", help: "Compares the shape of two profiles, as (1 − r) / 2." },
  spearman: {
    label: "Spearman correlation",
    help: "Compares the ranks within two profiles, as (1 − r) / 2.",
  },
} satisfies Record<string, Method>;
export type DistanceName = keyof typeof distances;

export const linkages = {
  "ward.D2": { label: "Ward", help: "Joins the groups that add least variance; gives compact groups." },
  "ward.D": { label: "Ward, unsquared", help: "Ward's update on distances that are not squared first." },
  complete: { label: "Complete", help: "Groups are as far apart as their farthest members." },
  average: { label: "Average", help: "Groups are as far apart as their members are on average." },
  mcquitty: { label: "McQuitty", help: "Like average, with both halves of a group counting equally." },
  single: { label: "Single", help: "Groups are as near as their nearest members; tends to form chains." },
  median: { label: "Median", help: "Like centroid, with both halves of a group counting equally." },
  centroid: {
    label: "Centroid",
    help: "Compares the groups' centres; a merge can lie below an earlier one.",
  },
  diana: { label: "DIANA", help: "Works from the top, splitting the widest group each time." },
} satisfies Record<string, Method>;
export type LinkageName = keyof typeof linkages;

export const tests = {
  welch: { label: "Welch's t-test", help: "Compares means; the sides may differ in spread." },
  student: { label: "Student's t-test", help: "Compares means, assuming the same spread on both sides." },
  wilcoxon: { label: "Wilcoxon rank-sum test", help: "Compares ranks; suits skewed and ordered values." },
  fisher: { label: "Fisher's exact test", help: "Compares proportions exactly, however small the counts." },
  "chi-squared": { label: "Chi-squared test", help: "Compares proportions; needs about five in each cell." },
  "log-rank": { label: "Log-rank test", help: "Compares survival over the whole follow-up." },
} satisfies Record<string, Method>;
export type TestName = keyof typeof tests;

/** The tests that suit each type of outcome, the default first. */
export const testsByType = {
  numeric: ["welch", "student", "wilcoxon"],
  binary: ["fisher", "chi-squared"],
  categorical: ["fisher", "chi-squared"],
  ordinal: ["wilcoxon", "fisher", "chi-squared", "welch", "student"],
  survival: ["log-rank"],
} as const satisfies Record<string, readonly TestName[]>;

/** Which p-value makes an association a finding. */
export const rules = {
  study: {
    label: "Study-wide",
    help: "Corrected for all splits and outcomes, and confirmed by shuffling the outcomes.",
  },
  permutation: {
    label: "Permutation",
    help: "Calibrated by shuffling the outcomes (Westfall–Young); gains power when outcomes are related.",
  },
  fdr: {
    label: "False discovery rate",
    help: "Benjamini–Hochberg: limits the share of findings that are false.",
  },
} satisfies Record<string, Method>;
export type RuleName = keyof typeof rules;
