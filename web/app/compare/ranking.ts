// The runs as ranked by the present settings.
import { computed } from "@preact/signals";
import type { ScoringSettings } from "../../engine/analysis/compare.ts";
import { findMetric, type Metric } from "../../engine/compare/metrics.ts";
import { scoreComparison } from "../../engine/compare/scoring.ts";
import { pipelinePoints } from "../../figures/compare/points.ts";
import { analysis, updateSettings } from "../state.ts";
import { runs } from "./runs.ts";

/** Hidden runs keep their place, so that a run's position is the same everywhere. */
export const shownRuns = computed(() =>
  runs.value.map(({ comparison, isHidden }) => (isHidden ? { ...comparison, results: [] } : comparison)),
);

const chosenScoring = computed(() => analysis.value.compare.scoring);

/** Without what no run has measured. */
export const scoring = computed((): ScoringSettings => {
  const metrics = shownRuns.value.flatMap((run) => run.metrics);
  const { objectives, filters, rescale } = chosenScoring.value;
  const isMeasured = ({ metric }: { metric: string }): boolean => findMetric(metrics, metric) !== undefined;
  return {
    objectives: objectives.filter(isMeasured),
    filters: filters.filter(isMeasured),
    rescale,
  };
});

const markedBatches = computed(() => analysis.value.batch);

/** Those that a run has measured. */
const batches = computed(() =>
  markedBatches.value.filter((name) =>
    shownRuns.value.some(({ metrics }) => metrics.some(({ outcome }) => outcome === name)),
  ),
);

export const scores = computed(() => scoreComparison(shownRuns.value, scoring.value, batches.value));
export const points = computed(() => pipelinePoints(shownRuns.value, scores.value));

export function metricOf(key: string | undefined): Metric | undefined {
  return key === undefined ? undefined : findMetric(scores.value.metrics, key);
}

export function changeScoring(changes: Partial<ScoringSettings>): void {
  updateSettings("compare", { scoring: { ...chosenScoring.peek(), ...changes } });
}
