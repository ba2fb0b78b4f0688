// What each layer gives to a tree or a solution.
import { format, max, rollups, sum } from "d3";
import type { JointFactors, KernelWeight, LayerTrees } from "../../engine/fusion/results.ts";
import type { Split } from "../../engine/subgroups/results.ts";
import { formatCount, formatPercent, noValue } from "../common/format.ts";
import { drawShareBars } from "./share-bars.ts";

const finePercent = (share: number): string => (Number.isNaN(share) ? noValue : format(".1%")(share));

/** `splits` are those of the fused tree, from the root down: all, or the first few. */
export function drawSupport(parent: Element, { layers }: LayerTrees, splits: Split[], width: number): void {
  drawShareBars(parent, {
    label: "Each layer's support for each split",
    rows: splits.map(({ name, nLeft, nRight }) => `${name} (${formatCount(nLeft)} : ${formatCount(nRight)})`),
    columns: layers.map(({ layer, fused }) => ({
      title: fused ? layer : `${layer} (no weight)`,
      muted: !fused,
    })),
    value: (split, layer) => layers[layer].placed[split],
    details: (split, layer) => [
      ["Layer", layers[layer].layer],
      ["Samples put on their side", formatPercent(layers[layer].placed[split])],
      ["Variance between the sides", finePercent(layers[layer].explained[split])],
    ],
    format: formatPercent,
    domain: [0.5, 1],
    width,
  });
}

const mostPathways = 15;

/** Each layer's total, and then the pathways that weigh most. */
export function drawKernelWeights(parent: Element, weights: KernelWeight[], width: number): void {
  const totals = rollups(
    weights,
    (own) => sum(own, ({ weight }) => weight),
    ({ layer }) => layer,
  );
  const pathways = weights
    .filter(({ pathway, weight }) => pathway && weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, mostPathways)
    .map(
      ({ layer, pathway, weight }) => [totals.length > 1 ? `${layer}: ${pathway}` : pathway, weight] as const,
    );
  const rows = totals.length === 1 && pathways.length > 0 ? pathways : [...totals, ...pathways];
  drawShareBars(parent, {
    label: "The weights that MKKM-MR learned",
    rows: rows.map(([name]) => name),
    columns: [{ title: "Weight" }],
    value: (row) => rows[row][1],
    format: finePercent,
    domain: [0, max(rows, ([, weight]) => weight) ?? 1],
    width,
  });
}

export function drawExplained(
  parent: Element,
  { layers, explained, totalExplained }: JointFactors,
  width: number,
): void {
  drawShareBars(parent, {
    label: "The variance that each factor explains in each layer",
    rows: [...Array.from({ length: explained.rows }, (_, f) => `Factor ${f + 1}`), "All together"],
    columns: layers.map((title) => ({ title })),
    value: (row, layer) =>
      row < explained.rows ? explained.values[row * layers.length + layer] : totalExplained[layer],
    format: finePercent,
    domain: [0, max(totalExplained) ?? 1],
    width,
  });
}
