import type { Layer } from "../cohort.ts";
import type { Job } from "../job.ts";
import { allLayers } from "../preparation/find-layer.ts";
import { openStudy, type StudyRequest } from "../study.ts";
import { noKnowledge } from "./knowledge.ts";
import { finderOf, matchSets } from "./match.ts";
import { parseScoring } from "./methods.ts";
import { distinctGenes, overlapOf, type Overlap } from "./overlap.ts";
import { networkInUse } from "./plan.ts";
import { scoreLayers } from "./shown.ts";

export interface PathwayRequest extends StudyRequest {
  /** gsva, diffrank or rwr-fgsea; `gsva@hallmark` takes only the sets of the file of that name. */
  method: string;
}

export interface PathwayScores {
  samples: string[];
  /** One for each layer that the gene sets are about, with a feature for each set. */
  layers: Layer[];
  notes: string[];
}

export interface Matching {
  /** Each gene-set file in each layer and in the network; the network and each gene list in each layer. */
  overlaps: (Overlap & { sets?: { kept: number; all: number } })[];
  /** At the score threshold, without repeats and self-loops. */
  network?: { genes: number; links: number };
}

function pathways(job: Job, request: PathwayRequest): PathwayScores {
  const study = openStudy(job, request);
  const layers = allLayers(study.cohort);
  const scored = scoreLayers(job, study, layers, parseScoring(request.method));
  const notes = layers.flatMap(
    (layer) => scored.get(layer)?.notes ?? [`${layer.name} has too few of these genes, and was not scored.`],
  );
  return {
    samples: study.cohort.samples,
    layers: [...scored.values()].map(({ layer }) => layer),
    notes: [...study.notes, ...notes],
  };
}

function matching(job: Job, request: StudyRequest): Matching {
  const { cohort, analysis } = openStudy(job, request);
  const { collections, network, mappings, geneLists } = cohort.knowledge ?? noKnowledge;
  const kept = network && networkInUse(job, network, analysis.pathways);
  const networks = kept ? [{ name: network.name, genes: kept.genes }] : [];
  const layers = allLayers(cohort).map(({ name, features }) => ({ name, genes: features }));
  const overlaps = [...layers, ...networks].flatMap((target) => {
    const find = finderOf(target.genes, mappings);
    const lists = layers.includes(target) ? [...networks, ...geneLists] : [];
    return [
      ...collections.map(({ name, sets }) => ({
        ...overlapOf({ name, genes: distinctGenes(sets) }, target, find),
        sets: { kept: matchSets(sets, find, analysis.pathways).names.length, all: sets.length },
      })),
      ...lists.map((list) => overlapOf(list, target, find)),
    ];
  });
  return { overlaps, network: kept && { genes: kept.genes.length, links: job.core.countLinks(kept.links) } };
}

export const pathwayOperations = {
  /** Scores every gene set in every sample. */
  pathways,
  /** How the genes of the knowledge files match the prepared layers, and one another. */
  matching,
};
