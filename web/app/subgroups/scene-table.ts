import type { Table } from "../../io/write/csv.ts";
import { indexedTable, outcomeColumns, type IndexedColumn } from "../../io/write/figures.ts";
import { membershipTable } from "../../io/write/subgroups.ts";
import type { Scene } from "../../figures/subgroups/scene.ts";

/** A row for each sample from left to right: its tracks, its cluster at each split, and its heatmap cells. */
export function sceneTable({ result, tracks, heatmaps }: Scene): Table {
  const membership = membershipTable(result);
  const [sample, ...clusters] = membership.columns.map((name, column): IndexedColumn => [
    name,
    (i) => membership.rows[i][column],
  ]);
  const cells = heatmaps.flatMap(({ layer, features, zScores }) =>
    features.map((feature, row): IndexedColumn => [
      `${layer}: ${feature} (z)`,
      (i) => zScores.values[row * zScores.columns + i],
    ]),
  );
  return indexedTable(result.tree.order, [sample, ...tracks.flatMap(outcomeColumns), ...clusters, ...cells]);
}
