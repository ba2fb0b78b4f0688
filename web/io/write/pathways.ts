import type { PathwayScores } from "../../engine/pathways/operations.ts";
import type { Table } from "./csv.ts";

/** A row for each sample and a column for each gene set. With several layers, a column names its layer too. */
export function pathwaysTable({ samples, layers }: PathwayScores): Table {
  const names = layers.flatMap(({ name, features }) =>
    features.map((set) => (layers.length > 1 ? `${name}: ${set}` : set)),
  );
  return {
    columns: ["sample", ...names],
    rows: samples.map((sample, i) => [
      sample,
      ...layers.flatMap(({ features, values }) => [
        ...values.subarray(i * features.length, (i + 1) * features.length),
      ]),
    ]),
  };
}
