import * as v from "valibot";
import { numberBetween, wholeNumber } from "./values.ts";

/** The overlap of this many genes takes 1.2 GB while it is worked out. */
export const mostNetworkGenes = 10_000;

export const moduleSettings = v.strictObject({
  /** Whether a comparison reports the module score. */
  scored: v.optional(v.boolean(), false),
  /** By default the first. */
  layer: v.optional(v.string()),
  /** The name of the gene-set file that holds the modules. Without it, they are detected. */
  sets: v.optional(v.string()),
  /** Scale each gene to a variance of 1 for the eigengenes, as WGCNA does. */
  standardise: v.optional(v.boolean(), false),

  /** The network is built on this many genes, the most variable. */
  genes: v.optional(wholeNumber(2, mostNetworkGenes), 5000),
  correlation: v.optional(v.picklist(["spearman", "pearson"]), "spearman"),
  /** Genes are linked if their absolute correlation is above this. */
  threshold: v.optional(numberBetween(0, 0.999), 0.5),
  /** Weights every pair by its absolute correlation to this power, in place of the threshold. */
  power: v.optional(wholeNumber(1, 50)),
  minSize: v.optional(wholeNumber(2, mostNetworkGenes), 20),
  /** Modules whose eigengenes correlate more strongly become one. */
  mergeAbove: v.optional(numberBetween(0, 1), 0.85),
});

export type ModuleSettings = v.InferOutput<typeof moduleSettings>;
