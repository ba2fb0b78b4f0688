// The Pareto lesson's pipelines, ranked as the Compare view would rank them.
import { findMetric, type Metric } from "../../engine/compare/metrics.ts";
import type { Comparison } from "../../engine/compare/results.ts";
import { scoreComparison, type Scores } from "../../engine/compare/scoring.ts";
import { pipelinePoints, type Point } from "../compare/points.ts";

export interface Ranking {
  scores: Scores;
  points: Point[];
  x: Metric;
  y: Metric;
}

/** `weight`, from 0 to 1, goes to agreement with the subtypes, and the rest to the silhouette. */
export function rankPipelines(comparison: Comparison, weight: number): Ranking {
  const objectives = [
    { metric: "silhouette", weight: 1 - weight },
    { metric: "Subtype_nmi", weight },
  ];
  const scores = scoreComparison([comparison], { objectives, filters: [], rescale: true });
  const [x, y] = objectives.map(({ metric }) => findMetric(scores.metrics, metric)!);
  return { scores, points: pipelinePoints([comparison], scores), x, y };
}
