import type { JointFactors, KernelWeight, LayerTrees } from "../../engine/fusion/results.ts";
import type { Table } from "./csv.ts";

export function supportTable({ splits, layers }: LayerTrees): Table {
  return {
    columns: ["split", "layer", "placed", "variance_explained"],
    rows: splits.flatMap((split, s) =>
      layers.map(({ layer, placed, explained }) => [split, layer, placed[s], explained[s]]),
    ),
  };
}

export function treeAgreementTable({ layers }: LayerTrees): Table {
  return {
    columns: ["layer", "groups", "ari"],
    rows: layers.flatMap(({ layer, agreement }) => agreement.map((ari, i) => [layer, i + 2, ari])),
  };
}

export function weightsTable(weights: KernelWeight[]): Table {
  return {
    columns: ["layer", "pathway", "weight"],
    rows: weights.map(({ layer, pathway, weight }) => [layer, pathway, weight]),
  };
}

export function explainedTable({ layers, explained, totalExplained }: JointFactors): Table {
  const ofLayer = (layer: string, v: number): Table["rows"] => [
    ...Array.from({ length: explained.rows }, (_, f) => [
      layer,
      f + 1,
      explained.values[f * layers.length + v],
    ]),
    [layer, "all", totalExplained[v]],
  ];
  return { columns: ["layer", "factor", "variance_explained"], rows: layers.flatMap(ofLayer) };
}

export function factorScoresTable({ samples, scores: { columns, values } }: JointFactors): Table {
  return {
    columns: ["sample", ...Array.from({ length: columns }, (_, f) => `factor_${f + 1}`)],
    rows: samples.map((sample, i) => [sample, ...values.subarray(i * columns, (i + 1) * columns)]),
  };
}
