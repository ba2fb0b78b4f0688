// What the view shows of the comparison. It outlives a visit to another view.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Metric } from "../../engine/compare/metrics.ts";
import type { Channels } from "../../figures/compare/encoding.ts";
import type { Brush } from "../../figures/compare/linking.ts";
import type { Spread } from "../../figures/compare/pareto.ts";
import { metricOf, points, scores, scoring } from "./ranking.ts";
import { runs } from "./runs.ts";

export const figure = signal<"scatter" | "matrix" | "boxes">("scatter");
export const spread = signal<Spread>("front");

/** What the user chose, by metric key. The rest follows the objectives. */
export const chosen = signal<
  { x?: string; y?: string; boxes?: string; matrix?: string[] } & Partial<Channels>
>({});

/** Ids of points. */
export const hovered = signal<string | undefined>(undefined);
export const opened = signal<string | undefined>(undefined);
export const brush = signal<Brush | undefined>(undefined);

export const openedPoint = computed(() => points.value.find(({ id }) => id === opened.value));

effect(() => {
  if (runs.value.length > 0) return;
  batch(() => {
    hovered.value = opened.value = brush.value = undefined;
    chosen.value = {};
  });
});

const distinctMetrics = (keys: (string | undefined)[]): Metric[] => [
  ...new Set(keys.flatMap((key) => metricOf(key) ?? [])),
];

const objectiveKeys = computed(() => scores.value.objectives.map(({ metric }) => metric));

/** As an objective points it, which may be against its own direction. */
function directed(metric: Metric): Metric {
  const direction = scores.value.objectives.find((objective) => objective.metric === metric.key)?.direction;
  return direction && direction !== metric.direction ? { ...metric, direction } : metric;
}

const usual = computed(() =>
  distinctMetrics([...objectiveKeys.value, "stability_jaccard", "silhouette", "smallest_cluster"]),
);

export const axes = computed(() => {
  const x = metricOf(chosen.value.x) ?? usual.value[0];
  const y = metricOf(chosen.value.y) ?? usual.value.find((metric) => metric !== x)!;
  return { x: directed(x), y: directed(y) };
});

export const mostInMatrix = 6;
export const matrixMetrics = computed(() =>
  (chosen.value.matrix ? distinctMetrics(chosen.value.matrix) : usual.value)
    .slice(0, mostInMatrix)
    .map(directed),
);

export const boxMetric = computed(() => metricOf(chosen.value.boxes) ?? usual.value[0]);

/** Those that rank the pipelines, filter them or are drawn. */
export const listedMetrics = computed(() => {
  if (runs.value.length === 0) return [];
  const drawn = { scatter: Object.values(axes.value), matrix: matrixMetrics.value, boxes: [boxMetric.value] };
  const filtered = scoring.value.filters.map(({ metric }) => metric);
  return distinctMetrics([
    ...objectiveKeys.value,
    ...drawn[figure.value].map(({ key }) => key),
    ...filtered,
    "smallest_cluster",
  ]);
});
