// The pathways behind a layer's kernels: gene sets, as parts of the network.
import type { Layer } from "../cohort.ts";
import type { Job } from "../job.ts";
import { noKnowledge } from "../pathways/knowledge.ts";
import { finderOf, nodesOfFeatures, positionsOf, type ConfidentNetwork } from "../pathways/match.ts";
import { networkInUse } from "../pathways/plan.ts";
import { counted } from "../preparation/notes.ts";
import type { Study } from "../study.ts";
import { kernels, type KernelName } from "./methods.ts";

interface Pathways {
  input: { nodeColumns: Int32Array; geneSets: Int32Array[] };
  network: ConfidentNetwork["links"];
  names: string[];
  note: string;
}

export const noPathways: Pathways["input"] = { nodeColumns: new Int32Array(), geneSets: [] };
export const noNetwork: Pathways["network"] = { nodes: 0, from: new Int32Array(), to: new Int32Array() };

/** The limits on a set's size count its genes that are both measured and in the network. */
export function pathwaysOf(
  job: Job,
  { cohort, analysis }: Study,
  layer: Layer,
  kernel: KernelName,
): Pathways {
  const { label } = kernels[kernel];
  const { collections, network, mappings } = cohort.knowledge ?? noKnowledge;
  if (!network || collections.length === 0) throw new Error(`${label} needs gene sets and a network.`);
  const { genes, links } = networkInUse(job, network, analysis.pathways);
  const findNode = finderOf(genes, mappings);
  const nodeColumns = new Int32Array(genes.length).fill(-1);
  let repeated = 0;
  for (const [column, node] of nodesOfFeatures(layer.features, findNode).entries()) {
    if (node < 0) continue;
    if (nodeColumns[node] < 0) nodeColumns[node] = column;
    else repeated++;
  }
  const { minSize, maxSize } = analysis.pathways;
  const sets = collections.flatMap((collection) => collection.sets);
  const kept = sets
    .map(({ name, genes }) => ({ name, nodes: positionsOf(genes, findNode) }))
    .filter(({ nodes }) => {
      const measured = nodes.filter((node) => nodeColumns[node] >= 0).length;
      return measured >= minSize && measured <= maxSize;
    });
  const rule = `${minSize} to ${maxSize} genes that are both in "${layer.name}" and in the network`;
  if (kept.length === 0)
    throw new Error(`${label} finds no gene set with ${rule}. Give that layer another kernel.`);
  const repeats =
    repeated > 0
      ? ` Where several features name one gene, the first is used: ${counted(repeated)} are not.`
      : "";
  return {
    input: { nodeColumns, geneSets: kept.map(({ nodes }) => nodes) },
    network: links,
    names: kept.map(({ name }) => name),
    note:
      `${label} uses the ${counted(kept.length)} of ${counted(sets.length, "gene set")} that have ${rule}, ` +
      `less any with no linked genes that vary.${repeats}`,
  };
}
