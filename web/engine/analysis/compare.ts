import * as v from "valibot";
import { limits } from "../cohort.ts";
import { indices } from "../compare/indices.ts";
import {
  clusterers,
  embeddingChoices,
  kernelVariants,
  mixtureModels,
  readEmbedding,
  resamplingSchemes,
} from "../compare/methods.ts";
import { distances, methodNames } from "../methods.ts";
import { numberBetween, wholeNumber } from "./values.ts";

const embeddingName = v.pipe(
  v.string(),
  v.check((name) => readEmbedding(name) !== undefined, `expected ${embeddingChoices}`),
);
const outcomeNames = v.optional(v.array(v.string()), () => []);

const objective = v.strictObject({
  /** A metric's key. */
  metric: v.string(),
  /** By default the metric's own. */
  direction: v.optional(v.picklist(["max", "min"])),
  /** Its part in the weighted score. At 0 it still shapes the fronts. */
  weight: v.optional(numberBetween(0, 1e9), 1),
});

const filter = v.strictObject({
  metric: v.string(),
  atLeast: v.optional(v.number()),
  atMost: v.optional(v.number()),
});

/** How results are ranked. Changing these needs no new fits. */
const scoring = v.strictObject({
  objectives: v.optional(v.array(objective), () => [
    { metric: "stability_jaccard" },
    { metric: "silhouette" },
  ]),
  /** Bounds on the metrics' means, outside which a pipeline is not ranked. */
  filters: v.optional(v.array(filter), () => []),
  /** Put each objective on a scale from 0 (the worst ranked pipeline) to 1 (the best) before weighting. */
  rescale: v.optional(v.boolean(), false),
});

export const compareSettings = v.strictObject({
  /** The layers to compare; by default all. */
  datasets: v.optional(v.array(v.string())),
  /** Each layer's say in an integration, for all the cohort's layers; equal by default. */
  weights: v.optional(v.array(numberBetween(0, 1e9))),
  embeddings: v.optional(v.array(embeddingName), () => ["pca:2", "pca:4", "pca:8"]),
  methods: v.optional(v.array(v.picklist(methodNames(clusterers))), () => [
    "kmeans" as const,
    "gmm" as const,
    "ward.D2" as const,
    "diana" as const,
  ]),
  k: v.optional(v.array(wholeNumber(2, 100)), () => [2, 3, 4, 5, 6]),
  /** For trees and PAM. The other methods, and the silhouette, are Euclidean. */
  distance: v.optional(v.picklist(methodNames(distances)), "euclidean"),

  scheme: v.optional(v.picklist(methodNames(resamplingSchemes)), "plain"),
  /** The outcomes whose combinations the stratified and anti-stratified schemes go by. */
  strata: outcomeNames,
  /** Resamples in each repeat. */
  folds: v.optional(wholeNumber(2, 1000), 5),
  repeats: v.optional(wholeNumber(1, 1000), 2),

  kmeansStarts: v.optional(wholeNumber(1, 100_000), 100),
  kmeansIterations: v.optional(wholeNumber(1, 100_000), 100),
  /** Empty stands for all that suit the data. */
  mixtureModels: v.optional(v.array(v.picklist(mixtureModels)), () => []),
  mixturePrior: v.optional(v.boolean(), true),
  kernelVariant: v.optional(v.picklist(kernelVariants), "spectral"),
  louvainNeighbours: v.optional(wholeNumber(1, limits.samples), 30),
  louvainResolution: v.optional(numberBetween(0.001, 1000), 1),
  umapNeighbours: v.optional(wholeNumber(2, limits.samples), 20),
  umapMinDistance: v.optional(numberBetween(0, 1), 0.01),
  perplexity: v.optional(numberBetween(1, limits.samples), 45),

  indices: v.optional(v.array(v.picklist(methodNames(indices))), () => []),
  /** A p-value below this counts towards a rejection rate. */
  threshold: v.optional(numberBetween(1e-300, 1), 0.05),
  /** For the silhouette, clusters under this share of the samples first join their nearest larger one. */
  silhouetteMinShare: v.optional(numberBetween(0, 0.5), 0),
  /** The correlation at which a module counts as high or low in a cluster. */
  moduleThreshold: v.optional(numberBetween(0.001, 1), 0.3),
  /** The score of a module that is neither high nor low in any cluster. */
  moduleUnrelated: v.optional(numberBetween(0, 1), 0),
  /** Follow-up is censored at this time. */
  survivalCutoff: v.optional(numberBetween(0, 1e100)),
  /** Shuffles of each outcome behind the p-values that account for the search. */
  permutations: v.optional(wholeNumber(1, 1_000_000), 999),

  scoring: v.optional(scoring, {}),
});

export type CompareSettings = v.InferOutput<typeof compareSettings>;
export type ScoringSettings = CompareSettings["scoring"];
