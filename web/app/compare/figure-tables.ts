// The numbers behind a comparison's figures.
import type { Metric } from "../../engine/compare/metrics.ts";
import type { Table } from "../../io/write/csv.ts";
import { axisTitle } from "../../figures/compare/panel.ts";
import type { Point } from "../../figures/compare/points.ts";

export function meansTable(points: Point[], metrics: Metric[]): Table {
  return {
    columns: [
      "pipeline",
      "front",
      ...metrics.flatMap((metric) => [axisTitle(metric), `${metric.label}, sd`]),
    ],
    rows: points.map(({ label, front, mean, sd }) => [
      label,
      front,
      ...metrics.flatMap(({ key }) => [mean(key), sd(key)]),
    ]),
  };
}

/** A metric of all resamples together, such as PAC, has one row for each pipeline. */
export function resampledTable(points: Point[], { key, label, fromPValues }: Metric): Table {
  return {
    columns: ["pipeline", "resample", fromPValues ? `${label}, p` : label],
    rows: points.flatMap((point): Table["rows"] => {
      const values = point.resampled(key);
      return values.some(Number.isFinite) || fromPValues
        ? values.map((value, i) => [point.label, i + 1, value])
        : [[point.label, "all", point.mean(key)]];
    }),
  };
}
