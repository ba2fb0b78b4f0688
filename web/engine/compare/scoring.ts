// Ranks finished pipelines. It only orders and weighs the core's means, so the page can re-run it at once.
import type { ScoringSettings } from "../analysis/compare.ts";
import { paretoFronts } from "./fronts.ts";
import type { Direction } from "./indices.ts";
import { findMetric, type Metric } from "./metrics.ts";
import type { Comparison, PipelineResult, SolutionId } from "./results.ts";

export interface Objective {
  metric: string;
  direction: Direction;
  weight: number;
}

/** Only a ranked pipeline has a score and a front. An incomplete one lacks some fits or a needed metric. */
export type Standing = "ranked" | "filtered" | "incomplete" | "failed";

export interface ScoredPipeline extends SolutionId {
  result: PipelineResult;
  /** By metric key. NaN if it is missing, or the run did not measure it. */
  mean: (key: string) => number;
  sd: (key: string) => number;
  standing: Standing;
  /** Why it is not ranked. */
  reason: string;
  score: number;
  /** From 1. NaN unless ranked. */
  front: number;
}

export interface Scores {
  /** Those of all runs, with a batch variable's directions reversed. */
  metrics: Metric[];
  /** Those of the settings and of the batch variables. */
  objectives: Objective[];
  /** Run by run, in the grid's order. */
  pipelines: ScoredPipeline[];
  /** The one with the highest score. */
  best: ScoredPipeline | undefined;
}

export function pooledMetrics(runs: Pick<Comparison, "metrics">[], batch: string[]): Metric[] {
  const byKey = new Map(runs.flatMap((run) => run.metrics).map((metric) => [metric.key, metric]));
  return [...byKey.values()].map((metric) =>
    metric.direction && batch.some((name) => name === metric.outcome)
      ? { ...metric, direction: "min" }
      : metric,
  );
}

function requireMetric(metrics: Metric[], key: string): Metric {
  const metric = findMetric(metrics, key);
  if (metric) return metric;
  const keys = metrics.map((known) => known.key);
  const listed = keys.slice(0, 40).join(", ") + (keys.length > 40 ? ", …" : "");
  throw new Error(`There is no metric called "${key}". The metrics are: ${listed}.`);
}

function resolveObjectives(metrics: Metric[], { objectives }: ScoringSettings, batch: string[]): Objective[] {
  const chosen = objectives.map(({ metric: key, direction, weight }) => {
    const metric = requireMetric(metrics, key);
    const way = direction ?? metric.direction;
    if (!way) throw new Error(`Say whether ${key} is to be maximised or minimised.`);
    return { metric: metric.key, direction: way, weight };
  });
  for (const name of batch) {
    const own = metrics.filter(({ outcome }) => outcome === name).map(({ key }) => key);
    if (own.length === 0) throw new Error(`The batch variable "${name}" was not measured. Compare again.`);
    if (!chosen.some(({ metric }) => own.includes(metric))) {
      chosen.push({ metric: own[0], direction: "min", weight: 1 });
    }
  }
  return chosen;
}

type Verdict = Pick<ScoredPipeline, "standing" | "reason">;

function judgeFits({ failures }: PipelineResult, fits: number): Verdict | undefined {
  if (failures.length === 0) return undefined;
  const [{ resample, reason }] = failures;
  if (resample === 0) return { standing: "failed", reason };
  return { standing: "incomplete", reason: `${failures.length} of ${fits} fits failed. ${reason}` };
}

function judgeRun(
  comparison: Comparison,
  run: number,
  needed: Metric[],
  filters: ScoringSettings["filters"],
): ScoredPipeline[] {
  const { results, resamples } = comparison;
  const columns = new Map(comparison.metrics.map(({ key }, column) => [key, column]));
  const read = (values: ArrayLike<number>, key: string): number => values[columns.get(key) ?? -1] ?? NaN;
  // A resample in which no pipeline has the metric, as when a fold holds one batch, counts against none.
  const most = needed.map(({ key }) =>
    results.reduce((top, { counts }) => Math.max(top, read(counts, key)), 1),
  );

  function judgeMetrics({ means, counts }: PipelineResult): Verdict {
    const lacking = needed.find(({ key }, i) => !(read(counts, key) >= most[i]));
    if (lacking) {
      const where = read(counts, lacking.key) > 0 ? " in some resamples" : "";
      return { standing: "incomplete", reason: `${lacking.label} is missing${where}.` };
    }
    for (const { metric, atLeast = -Infinity, atMost = Infinity } of filters) {
      const mean = read(means, metric);
      if (mean >= atLeast && mean <= atMost) continue;
      const bound = mean < atLeast ? `below ${atLeast}` : `above ${atMost}`;
      return { standing: "filtered", reason: `${requireMetric(needed, metric).label} is ${bound}.` };
    }
    return { standing: "ranked", reason: "" };
  }

  return results.map((result) => ({
    run,
    index: result.index,
    result,
    mean: (key) => read(result.means, key),
    sd: (key) => read(result.sds, key),
    ...(judgeFits(result, resamples.length) ?? judgeMetrics(result)),
    score: NaN,
    front: NaN,
  }));
}

/** `points` hold the objectives, signed so that larger is better. */
function weightedScores(points: number[][], objectives: Objective[], rescale: boolean): number[] {
  const scales = objectives.map((_, i) => {
    if (!rescale) return { least: 0, range: 1 };
    const least = points.reduce((low, point) => Math.min(low, point[i]), Infinity);
    return { least, range: points.reduce((high, point) => Math.max(high, point[i] - least), 0) || 1 };
  });
  return points.map((point) =>
    point.reduce(
      (sum, value, i) => sum + (objectives[i].weight * (value - scales[i].least)) / scales[i].range,
      0,
    ),
  );
}

/**
 * Works on partial runs. Each of `batch`, the analysis's batch variables, is an objective too, and is minimised.
 * Throws if the settings name a metric that no run has.
 */
export function scoreComparison(runs: Comparison[], settings: ScoringSettings, batch: string[] = []): Scores {
  if (runs.length === 0) return { metrics: [], objectives: [], pipelines: [], best: undefined };
  const metrics = pooledMetrics(runs, batch);
  const objectives = resolveObjectives(metrics, settings, batch);
  const filters = settings.filters.map((filter) => ({
    ...filter,
    metric: requireMetric(metrics, filter.metric).key,
  }));
  const needed = [...objectives, ...filters].map(({ metric }) => requireMetric(metrics, metric));
  const pipelines = runs.flatMap((comparison, run) => judgeRun(comparison, run, needed, filters));

  const ranked = pipelines.filter(({ standing }) => standing === "ranked");
  const points = ranked.map(({ mean }) =>
    objectives.map(({ metric, direction }) => (direction === "max" ? mean(metric) : -mean(metric))),
  );
  const fronts = paretoFronts(points);
  const scores = weightedScores(points, objectives, settings.rescale);
  let best: ScoredPipeline | undefined;
  ranked.forEach((pipeline, i) => {
    Object.assign(pipeline, { front: fronts[i], score: scores[i] });
    if (!best || scores[i] > best.score || (scores[i] === best.score && fronts[i] < best.front))
      best = pipeline;
  });
  return { metrics, objectives, pipelines, best };
}

/** The scoring and the batch variables, without what no run has measured. */
export function measuredScoring(
  runs: Comparison[],
  { objectives, filters, rescale }: ScoringSettings,
  batch: string[],
): { scoring: ScoringSettings; batch: string[] } {
  const metrics = runs.flatMap((run) => run.metrics);
  const isMeasured = ({ metric }: { metric: string }): boolean => findMetric(metrics, metric) !== undefined;
  return {
    scoring: { objectives: objectives.filter(isMeasured), filters: filters.filter(isMeasured), rescale },
    batch: batch.filter((name) => metrics.some(({ outcome }) => outcome === name)),
  };
}
