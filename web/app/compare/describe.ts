import type { Metric } from "../../engine/compare/metrics.ts";
import { formatNumber, formatP, formatPercent, noValue } from "../../figures/common/format.ts";
import type { TooltipContent } from "../../figures/common/tooltip.ts";
import type { Point } from "../../figures/compare/points.ts";
import { listedMetrics } from "./display.ts";
import { formatSearchP, testBehind } from "./search.ts";

/** The mean over resamples with its standard deviation, or a rejection rate as a percentage. */
export function formatMetric({ mean, sd }: Point, { key, fromPValues }: Metric): string {
  const value = mean(key);
  if (Number.isNaN(value)) return noValue;
  if (fromPValues) return formatPercent(value);
  const isFraction = Math.abs(value) <= 1 && !["smallest_cluster", "clusters"].includes(key);
  const format = (number: number, digits: number): string =>
    isFraction && (Math.abs(value) >= 0.001 || value === 0)
      ? number.toFixed(3).replace("-", "−")
      : formatNumber(number, digits);
  return format(value, 3) + (Number.isNaN(sd(key)) ? "" : ` ± ${format(sd(key), 2)}`);
}

export function describePoint(point: Point): TooltipContent {
  const rows = listedMetrics.value.flatMap((metric): [string, string][] => {
    const test = testBehind(point, metric);
    const own: [string, string] = [metric.label, formatMetric(point, metric)];
    return test ? [own, ["p after search", formatSearchP(test)], ["p alone", formatP(test.p)]] : [own];
  });
  const rank = `Front ${point.front}, score ${formatNumber(point.score)}${point.isBest ? ", the highest" : ""}.`;
  return {
    title: point.label,
    rows,
    note: point.standing === "ranked" ? rank : `Not ranked. ${point.reason}`,
  };
}
