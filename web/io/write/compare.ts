import { wholeCohortLabels } from "../../engine/compare/grid.ts";
import { findMetric, type Metric } from "../../engine/compare/metrics.ts";
import type {
  ClusterTest,
  Comparison,
  Pipeline,
  PipelineResult,
  SearchTests,
  Solution,
} from "../../engine/compare/results.ts";
import { pooledMetrics, type ScoredPipeline, type Scores } from "../../engine/compare/scoring.ts";
import type { Cell, Table } from "./csv.ts";

type Columns<Row> = [string, (row: Row) => Cell][];

/** From a list, since these columns are named after the user's outcomes. */
function tableFrom<Row>(rows: Row[], columns: Columns<Row>): Table {
  return {
    columns: columns.map(([name]) => name),
    rows: rows.map((row) => columns.map(([, cell]) => cell(row))),
  };
}

function pipelineColumns(runs: Comparison[]): Columns<{ run: number; result: Pipeline }> {
  return [
    ["run", ({ run }) => runs[run].name],
    ["dataset", ({ result }) => result.dataset],
    ["embedding", ({ result }) => result.embedding],
    ["method", ({ result }) => result.method],
    ["k", ({ result }) => result.k],
  ];
}

export function scoresTable(runs: Comparison[], { metrics, pipelines }: Scores): Table {
  const meanAndSd = (name: string, key: string): Columns<ScoredPipeline> => [
    [name, ({ mean }) => mean(key)],
    [`${name}_sd`, ({ sd }) => sd(key)],
  ];
  const survival = findMetric(metrics, "survival_rejection");
  return tableFrom(pipelines, [
    ...pipelineColumns(runs),
    ["pareto_front", (row) => row.front],
    ["score", (row) => row.score],
    ["status", (row) => row.standing],
    ["failed_fits", (row) => row.result.failures.length],
    // PAC is one number for all resamples together.
    ...metrics.flatMap(({ key }) => meanAndSd(key, key).slice(0, key === "pac" ? 1 : 2)),
    ...(survival ? meanAndSd("survival_rejection", survival.key) : []),
    ["note", (row) => row.reason],
  ]);
}

const testOfMeasure = new Map<string, ClusterTest>([
  ["chisq_rejection", "chi-squared"],
  ["anova_rejection", "anova"],
  ["kruskal_rejection", "kruskal-wallis"],
  ["survival_rejection", "cox"],
]);

interface FitRow {
  run: number;
  result: PipelineResult;
  resample: number;
  repeat: number;
  fold: number;
}

/**
 * Fold 0 is the whole cohort. Its p-values are written only where `search` has the one that accounts for
 * the search to put beside them.
 */
export function resamplesTable(runs: Comparison[], search?: SearchTests): Table {
  const rows = runs.flatMap(({ results, resamples }, run) =>
    results.flatMap((result) =>
      resamples.map((own, resample): FitRow => ({ run, result, resample, ...own })),
    ),
  );
  const tested = new Map(
    search?.solutions.map(({ run, index, repeat, tests }) => [[run, index, repeat].join(), tests]),
  );

  function metricColumns({ key, measure, outcome, fromPValues }: Metric): Columns<FitRow> {
    const positions = runs.map(({ metrics }) => metrics.findIndex((metric) => metric.key === key));
    const value = ({ run, result, resample }: FitRow): Cell =>
      positions[run] < 0 ? undefined : result.values[resample * runs[run].metrics.length + positions[run]];
    if (!fromPValues) return [[key, value]];
    const wholeTest = ({ run, result, repeat }: FitRow) =>
      tested
        .get([run, result.index, repeat].join())
        ?.find((test) => test.outcome === outcome && test.test === testOfMeasure.get(measure));
    const name = key.replace(/rejection$/, "p");
    return [
      [name, (row) => (row.fold === 0 ? wholeTest(row)?.p : value(row))],
      [`${name}_search`, (row) => (row.fold === 0 ? wholeTest(row)?.pSearch : undefined)],
    ];
  }

  return tableFrom(rows, [
    ...pipelineColumns(runs),
    ["repeat", (row) => row.repeat],
    ["fold", (row) => row.fold],
    ...pooledMetrics(runs, []).flatMap((metric) => (metric.key === "pac" ? [] : metricColumns(metric))),
    ["model", ({ result, resample }) => result.choices[resample]],
    [
      "failure",
      ({ result, resample }) => result.failures.find((failure) => failure.resample === resample)?.reason,
    ],
  ]);
}

/** One column a pipeline, such as `pca:2 kmeans k=3`, with clusters from 1. */
export function clustersTable(runs: Comparison[]): Table {
  const samples = [...new Set(runs.flatMap((run) => run.samples))];
  const datasets = new Set(runs.flatMap(({ results }) => results.map(({ dataset }) => dataset)));
  const columns = runs.flatMap((run) => {
    const positions = new Map(run.samples.map((sample, i) => [sample, i]));
    return run.results.map((result) => {
      const { dataset, embedding, method, k } = result;
      const name = [
        runs.length > 1 && run.name,
        datasets.size > 1 && dataset,
        embedding,
        method,
        k && `k=${k}`,
      ];
      const labels = wholeCohortLabels(run, result);
      return {
        name: name.filter(Boolean).join(" "),
        cluster: (sample: string) => (labels?.[positions.get(sample) ?? -1] ?? NaN) + 1,
      };
    });
  });
  return {
    columns: ["sample", ...columns.map(({ name }) => name)],
    rows: samples.map((sample) => [sample, ...columns.map(({ cluster }) => cluster(sample))]),
  };
}

export function outcomeTestsTable(runs: Comparison[], { solutions, searched }: SearchTests): Table {
  const results = runs.map((run) => new Map(run.results.map((result) => [result.index, result])));
  const rows = solutions.flatMap(({ run, index, repeat, tests }) => {
    const result = results[run].get(index);
    return result && repeat === 1 ? tests.map((test) => ({ run, result, ...test })) : [];
  });
  return tableFrom<(typeof rows)[number]>(rows, [
    ...pipelineColumns(runs),
    ["outcome", (row) => row.outcome],
    ["test", (row) => row.test],
    ["known", (row) => row.known],
    ["statistic", (row) => row.statistic],
    ["df", (row) => row.degrees],
    ["p", (row) => row.p],
    ["p_search", (row) => row.pSearch],
    ["p_search_is_bound", (row) => row.pSearchIsBound],
    ["pipelines_searched", () => searched],
    ["concordance", (row) => row.concordance],
    ["concordance_covariates", (row) => row.concordanceCovariates],
  ]);
}

export function solutionTable({ samples, labels, silhouettes, scatter }: Solution): Table {
  return {
    columns: ["sample", "cluster", "silhouette", scatter.xLabel, scatter.yLabel],
    rows: samples.map((sample, i) => [sample, labels[i] + 1, silhouettes[i], scatter.x[i], scatter.y[i]]),
  };
}
