// The pathway scores, under the names that the core knows them by. Pure, so the page can use it.
import type { Analysis } from "../analysis/analysis.ts";
import type { Method } from "../methods.ts";
import type { Knowledge } from "./knowledge.ts";

export interface PathwayMethod extends Method {
  needsNetwork?: boolean;
}

export const pathwayMethods = {
  gsva: {
    label: "GSVA",
    help: "Whether a set's genes are high or low in a sample, compared with the others.",
  },
  diffrank: { label: "DiffRank", help: "How far a set's genes rank above the other genes within a sample." },
  "rwr-fgsea": {
    label: "RWR-FGSEA",
    help: "Whether a set lies near a sample's highest genes in a network.",
    needsNetwork: true,
  },
} satisfies Record<string, PathwayMethod>;
export type PathwayMethodName = keyof typeof pathwayMethods;

export interface Scoring {
  method: PathwayMethodName;
  /** One gene-set file; by default the sets of all. */
  collection?: string;
}

/** Reads a name such as `gsva`, or `gsva@hallmark` for one file's sets. Undefined for anything else. */
export function readScoring(name: string): Scoring | undefined {
  const [, method, collection] = /^([^@]+)(?:@(.+))?$/s.exec(name) ?? [];
  return Object.hasOwn(pathwayMethods, method)
    ? { method: method as PathwayMethodName, collection }
    : undefined;
}

export const scoringChoices = Object.keys(pathwayMethods).join(", ");

export function parseScoring(name: string): Scoring {
  const scoring = readScoring(name);
  if (scoring) return scoring;
  throw new Error(`There is no pathway score called "${name}". Choose from ${scoringChoices}.`);
}

/** Such as "GSVA" or "GSVA (hallmark)". */
export function scoringLabel({ method, collection }: Scoring): string {
  return pathwayMethods[method].label + (collection === undefined ? "" : ` (${collection})`);
}

/** The scores that the files allow: each method, on each gene-set file if there are several. */
export function availableScorings(knowledge: Knowledge | undefined): string[] {
  const files = knowledge?.collections.map(({ name }) => `@${name}`) ?? [];
  return Object.entries<PathwayMethod>(pathwayMethods)
    .filter(([, { needsNetwork }]) => !needsNetwork || knowledge?.network)
    .flatMap(([method]) => files.map((file) => (files.length > 1 ? method + file : method)));
}

/** The score that the tree is grown on or, failing that, the one chosen to explain it. */
export function shownScoring({ subgroups, pathways }: Analysis): string | undefined {
  return readScoring(subgroups.embedding) ? subgroups.embedding : pathways.explainWith;
}

/** What the scores of a layer are called as a layer of their own. */
export function scoredLayerName(layer: string, scoring: Scoring): string {
  return `${scoringLabel(scoring)} of ${layer}`;
}
