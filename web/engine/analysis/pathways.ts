import * as v from "valibot";
import { readScoring, scoringChoices } from "../pathways/methods.ts";
import { numberBetween, wholeNumber } from "./values.ts";

const mostGenes = 100_000;

/** The options of RWR-FGSEA. */
const walkSettings = v.strictObject({
  /** How many of a sample's highest genes start its walk; by default a sixth of them. */
  seeds: v.optional(wholeNumber(1, mostGenes)),
  /** Rank each gene by where the sample stands among the others, not by its value. */
  ecdf: v.optional(v.boolean(), false),
  restart: v.optional(numberBetween(0.01, 1), 0.75),
  normalisation: v.optional(v.picklist(["symmetric", "column"]), "symmetric"),
  /** The gene list that seeds are taken from; by default the first, if there is one. null takes all genes. */
  seedGenes: v.optional(v.nullable(v.string())),
  /** A gene list whose walk is subtracted from the first. */
  subtractGenes: v.optional(v.string()),
  /** Seed the subtracted walk from its lowest genes. */
  subtractLowest: v.optional(v.boolean(), false),
  /** Genes that the walk visits no more than this are not ranked. */
  cutoff: v.optional(numberBetween(0, 1), 0),
  /** Random gene sets behind each normalised score and p-value. */
  permutations: v.optional(wholeNumber(10, 1_000_000), 10_000),
  /** Multiply the normalised enrichment score by −log₁₀ p. */
  weighByP: v.optional(v.boolean(), true),
});

export const pathwaySettings = v.strictObject({
  /** Limits on a set's genes, counted after matching. */
  minSize: v.optional(wholeNumber(1, mostGenes), 5),
  maxSize: v.optional(wholeNumber(1, mostGenes), 200),
  /** Links of the network that score less are ignored; by default 700 for STRING's own file, else none. */
  minScore: v.optional(numberBetween(-1e30, 1e30)),
  /** GSVA's kernel: Gaussian for continuous values, Poisson for counts. */
  kernel: v.optional(v.picklist(["gaussian", "poisson"]), "gaussian"),
  /** An outcome within each of whose levels the samples are scored. */
  within: v.optional(v.string()),
  /** A score, such as `gsva`, that is shown under a tree and explains its splits without shaping it. */
  explainWith: v.optional(
    v.pipe(
      v.string(),
      v.check((name) => readScoring(name) !== undefined, `expected ${scoringChoices}`),
    ),
  ),
  walk: v.optional(walkSettings, {}),
});

export type PathwaySettings = v.InferOutput<typeof pathwaySettings>;
