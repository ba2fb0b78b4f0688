import type { LayerDrivers, SampleGroup } from "../../engine/explain/results.ts";
import { formatCount, formatNumber, formatP } from "../../figures/common/format.ts";
import type { Column } from "../ui/DataTable.tsx";

/** A row is a feature's index in its layer. */
export function driverColumns(
  drivers: LayerDrivers,
  [left, right]: readonly SampleGroup[],
): Column<number>[] {
  const { features, statistics, tests, ranking } = drivers;
  const ranks = new Float64Array(ranking.length);
  ranking.forEach((feature, position) => (ranks[feature] = position + 1));

  function numbers(
    label: string,
    help: string,
    values: Float64Array,
    format: (value: number) => string = formatNumber,
  ): Column<number> {
    return {
      label,
      help,
      numeric: true,
      width: format === formatCount ? 50 : 88,
      value: (j) => values[j],
      show: (j) => format(values[j]),
    };
  }
  const sides = (label: string, help: string, values: Float64Array[]): Column<number>[] =>
    [left, right].map(({ name }, side) =>
      numbers(`${label}, ${side ? "right" : "left"}`, `${help} in ${name}`, values[side]),
    );
  const adjusted = "adjusted over the layer's features (Benjamini–Hochberg)";
  return [
    numbers("Rank", "The strongest first", ranks, formatCount),
    { label: "Feature", value: (j) => features[j], width: 200 },
    numbers(
      "Difference in SDs",
      `${left.name} minus ${right.name}, over their pooled standard deviation`,
      statistics.standardised,
    ),
    numbers("AUC", `The chance that a sample of ${left.name} has the higher value`, statistics.auc),
    ...(tests
      ? [
          numbers("Welch p", "Welch's t-test", tests.pWelch, formatP),
          numbers("Welch FDR", `Welch's p, ${adjusted}`, tests.qWelch, formatP),
          numbers("Wilcoxon p", "Wilcoxon's rank-sum test", tests.pWilcoxon, formatP),
          numbers("Wilcoxon FDR", `Wilcoxon's p, ${adjusted}`, tests.qWilcoxon, formatP),
        ]
      : []),
    numbers(
      "Signal to noise",
      "The difference over the sum of the two standard deviations",
      statistics.signalToNoise,
    ),
    ...sides("Mean", "The mean", [statistics.meanLeft, statistics.meanRight]),
    ...sides("Median", "The median", [statistics.medianLeft, statistics.medianRight]),
    ...sides("n", "Known values", [statistics.knownLeft, statistics.knownRight]),
  ];
}
