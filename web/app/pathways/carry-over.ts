import { parseAnalysis, type Analysis } from "../../engine/analysis/analysis.ts";
import type { Cohort } from "../../engine/cohort.ts";
import { availableScorings, readScoring } from "../../engine/pathways/methods.ts";

/** Drops the settings that name a file or a batch variable which the cohort no longer has. */
export function carryPathwaysOver(
  analysis: Analysis,
  before: Cohort,
  { knowledge, outcomes }: Cohort,
): Analysis {
  const { pathways, subgroups, compare } = analysis;
  const available = availableScorings(knowledge);
  const isUsable = (name = ""): boolean => !readScoring(name) || available.includes(name);
  const list = (name?: string): string | undefined =>
    knowledge?.geneLists.find((genes) => genes.name === name)?.name;
  const { seedGenes, subtractGenes } = pathways.walk;
  const embeddings = compare.embeddings.filter(isUsable);
  return {
    ...analysis,
    pathways: {
      ...pathways,
      explainWith: isUsable(pathways.explainWith) ? pathways.explainWith : undefined,
      within: outcomes.find(({ name }) => name === pathways.within)?.name,
      // Networks score their links on different scales.
      minScore: knowledge?.network?.name === before.knowledge?.network?.name ? pathways.minScore : undefined,
      walk: { ...pathways.walk, seedGenes: seedGenes && list(seedGenes), subtractGenes: list(subtractGenes) },
    },
    subgroups: isUsable(subgroups.embedding) ? subgroups : { ...subgroups, embedding: "none" },
    compare: {
      ...compare,
      embeddings: embeddings.length > 0 ? embeddings : parseAnalysis().compare.embeddings,
    },
  };
}
