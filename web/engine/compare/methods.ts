// The embeddings and clusterers of a comparison, under the names that the core knows them by.
import { fusionLimits, integrations } from "../fusion/methods.ts";
import { linkages, type LinkageName, type Method } from "../methods.ts";
import {
  pathwayMethods,
  readScoring,
  scoringChoices,
  scoringLabel,
  type Scoring,
} from "../pathways/methods.ts";

export interface EmbeddingMethod extends Method {
  /** The most dimensions that it can be asked for. Absent if it takes no number. */
  maxDimensions?: number;
}

export const embeddings = {
  none: { label: "No embedding", help: "Clusters the features as they are." },
  pca: { label: "PCA", help: "Keeps the directions in which samples vary most.", maxDimensions: 1000 },
  umap: { label: "UMAP", help: "Keeps each sample near its neighbours, and opens gaps.", maxDimensions: 50 },
  tsne: { label: "t-SNE", help: "Draws neighbourhoods in two dimensions; far distances mean little." },
  factors: {
    label: "Joint factors",
    help: "A few factors that explain all the layers together, as in MOFA.",
    maxDimensions: fusionLimits.factors,
  },
  ...pathwayMethods,
} satisfies Record<string, EmbeddingMethod>;
export type EmbeddingFamily = keyof typeof embeddings;

export interface Embedding {
  family: EmbeddingFamily;
  /** 0 for none, and for pathway scores. */
  dimensions: number;
  scoring?: Scoring;
}

/** Reads `none`, `tsne`, a pathway score, or a name with its dimensions such as `pca:5`. Undefined for anything else. */
export function readEmbedding(name: string): Embedding | undefined {
  if (name === "none" || name === "tsne") return { family: name, dimensions: name === "none" ? 0 : 2 };
  const scoring = readScoring(name);
  if (scoring) return { family: scoring.method, dimensions: 0, scoring };
  const [, family, digits] = /^([a-z]+):([1-9]\d*)$/.exec(name) ?? [];
  if (!Object.hasOwn(embeddings, family)) return undefined;
  const { maxDimensions = 0 }: EmbeddingMethod = embeddings[family as EmbeddingFamily];
  const dimensions = Number(digits);
  return dimensions <= maxDimensions ? { family: family as EmbeddingFamily, dimensions } : undefined;
}

export const embeddingChoices = `none, tsne, ${scoringChoices}, pca:1 to pca:${embeddings.pca.maxDimensions}, factors:1 to factors:${embeddings.factors.maxDimensions}, or umap:1 to umap:${embeddings.umap.maxDimensions}`;

export function parseEmbedding(name: string): Embedding {
  const embedding = readEmbedding(name);
  if (embedding) return embedding;
  throw new Error(`There is no embedding called "${name}". Choose ${embeddingChoices}.`);
}

/** Such as "PCA 5". */
export function embeddingLabel(name: string): string {
  const { family, dimensions, scoring } = parseEmbedding(name);
  if (scoring) return scoringLabel(scoring);
  return name === family ? embeddings[family].label : `${embeddings[family].label} ${dimensions}`;
}

export const clusterers = {
  kmeans: { label: "k-means", help: "Finds round clusters of similar spread, from many random starts." },
  gmm: { label: "Gaussian mixture", help: "Fits clusters of any size, shape and tilt, chosen by BIC." },
  pam: { label: "PAM", help: "Builds each cluster around one real sample; resists outliers." },
  spectral: { label: "Spectral", help: "Cuts the graph of neighbours; finds clusters that are not round." },
  "kernel-kmeans": { label: "Kernel k-means", help: "k-means on the samples' similarities to one another." },
  louvain: { label: "Louvain", help: "Finds communities among neighbours, and chooses their number itself." },
  ...linkages,
  ...integrations,
} satisfies Record<string, Method>;
export type ClustererName = keyof typeof clusterers;

/** Whether its solutions are cuts of one tree, which the Subgroups view can open. */
export function growsTree(method: ClustererName): method is LinkageName {
  return method in linkages;
}

export function choosesOwnK(method: ClustererName): boolean {
  return method === "louvain";
}

/** Volume, shape and orientation are each Equal across clusters, Variable, or the Identity. */
export const mixtureModels = ["EII", "VII", "EEI", "VEI", "EVI", "VVI", "EEE", "EEV", "VEV", "VVV"] as const;

export const kernelVariants = ["spectral", "qr", "qr-refined", "kernelised", "global"] as const;

export const resamplingSchemes = {
  plain: { label: "Cross-validation", help: "Each resample leaves out one random fold of the samples." },
  stratified: { label: "Stratified", help: "Every fold has the same mix of the chosen variables." },
  "anti-stratified": {
    label: "Anti-stratified",
    help: "Each fold leaves out whole groups, such as batches, to show whether clusters depend on them.",
  },
  bootstrap: { label: "Bootstrap", help: "Each resample draws as many samples again, with replacement." },
} satisfies Record<string, Method>;
export type SchemeName = keyof typeof resamplingSchemes;
