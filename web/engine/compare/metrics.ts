// What a comparison measures, and the names of its columns.
import type { OutcomeType } from "../cohort.ts";
import type { Method } from "../methods.ts";
import { indices, type Direction, type IndexMethod, type IndexName } from "./indices.ts";
import type { ClusterTest, OutcomeTest } from "./results.ts";

export interface MetricMethod extends Method {
  /** Which way is better. Absent for a metric that only describes. */
  direction?: Direction;
}

export const metrics = {
  silhouette: {
    label: "Silhouette",
    help: "How much nearer samples are to their own cluster than to the next, from −1 to 1.",
    direction: "max",
  },
  stability_jaccard: {
    label: "Stability (Jaccard)",
    help: "Of the pairs that share a cluster in a resample or the whole cohort, the share that do in both.",
    direction: "max",
  },
  stability_ari: {
    label: "Stability (ARI)",
    help: "Agreement of a resample's clusters with the whole cohort's: 0 by chance, 1 if the same.",
    direction: "max",
  },
  stability_nmi: {
    label: "Stability (NMI)",
    help: "The information that a resample's clusters share with the whole cohort's, from 0 to 1.",
    direction: "max",
  },
  pac: {
    label: "Ambiguous pairs (PAC)",
    help: "The share of pairs that are together in more than 10% and less than 90% of resamples.",
    direction: "min",
  },
  smallest_cluster: { label: "Smallest cluster", help: "Samples in the smallest cluster.", direction: "max" },
  clusters: { label: "Clusters found", help: "How many clusters hold at least one sample." },
  module_score: {
    label: "Module score",
    help: "Whether each module is high in at most one cluster and low in at most one, from 0 to 1.",
    direction: "max",
  },
} satisfies Record<string, MetricMethod>;

/** Each follows an outcome's name, as in `grade_nmi`. The directions are reversed for a batch variable. */
export const outcomeMetrics = {
  nmi: {
    label: "NMI",
    help: "The information that it shares with the clusters, from 0 to 1.",
    direction: "max",
  },
  ari: {
    label: "ARI",
    help: "Its agreement with the clusters: 0 by chance, 1 if the same.",
    direction: "max",
  },
  chisq_rejection: {
    label: "chi-squared",
    help: "The share of resamples in which its proportions differ significantly between clusters.",
    direction: "max",
  },
  anova_rejection: {
    label: "ANOVA",
    help: "The share of resamples in which its mean differs significantly between clusters.",
    direction: "max",
  },
  kruskal_rejection: {
    label: "Kruskal–Wallis",
    help: "The share of resamples in which its ranks differ significantly between clusters.",
    direction: "max",
  },
  survival_rejection: {
    label: "Cox test",
    help: "The share of resamples in which the clusters predict it significantly, beyond the covariates.",
    direction: "max",
  },
  concordance: {
    label: "concordance",
    help: "How often the clusters and covariates together tell which of two patients has the event first.",
    direction: "max",
  },
  concordance_covariates: {
    label: "concordance without clusters",
    help: "How often the covariates alone tell which of two patients has the event first.",
  },
  concordance_gain: {
    label: "gain in concordance",
    help: "What the clusters add to the concordance of the covariates.",
    direction: "max",
  },
} satisfies Record<string, MetricMethod>;
export type OutcomeMetricName = keyof typeof outcomeMetrics;

/** The first of each is the one to choose by. */
export const metricsByType: Record<OutcomeType, OutcomeMetricName[]> = {
  numeric: ["anova_rejection", "kruskal_rejection"],
  binary: ["nmi", "ari", "chisq_rejection"],
  categorical: ["nmi", "ari", "chisq_rejection"],
  ordinal: ["nmi", "ari", "chisq_rejection", "kruskal_rejection"],
  survival: ["survival_rejection", "concordance", "concordance_covariates", "concordance_gain"],
};

/** One column of a comparison. */
export interface Metric extends MetricMethod {
  /** Its name in tables and settings, such as `silhouette` or `grade_nmi`. */
  key: string;
  /** Its name in the registries: the key, less any outcome. */
  measure: string;
  outcome?: string;
  /** Each resample has a p-value, and the mean is the share of them that are significant. */
  fromPValues: boolean;
}

function indexMetrics(name: IndexName): Metric[] {
  const { label, help, direction, elbow }: IndexMethod = indices[name];
  const own = { key: name, measure: name, label, help, fromPValues: false };
  if (!elbow) return [{ ...own, direction }];
  const key = `${name}_elbow`;
  const bend = `The second difference of ${label} over k; it needs k − 1 and k + 1 in the grid.`;
  return [own, { key, measure: key, label: `${label}, elbow`, help: bend, direction, fromPValues: false }];
}

function metricsOfOutcome({ name, type }: { name: string; type: OutcomeType }): Metric[] {
  return metricsByType[type].map((measure) => {
    const { label, ...rest }: MetricMethod = outcomeMetrics[measure];
    // An outcome called "stability" must not take the place of stability_nmi.
    const prefix = /^(outcome_)*stability$/.test(name) ? `outcome_${name}` : name;
    return {
      ...rest,
      key: `${prefix}_${measure}`,
      label: `${name}: ${label}`,
      measure,
      outcome: name,
      fromPValues: measure.endsWith("_rejection"),
    };
  });
}

function metricsOfLayers(layers: string[]): Metric[] {
  if (layers.length === 0) return [];
  const shared = { direction: "max", fromPValues: false } as const;
  const mean = {
    ...shared,
    key: "silhouette_layers",
    measure: "silhouette_layers",
    label: "Silhouette, mean of layers",
    help: "The mean of the layers' silhouettes: one yardstick for integrations and single layers alike.",
  };
  const each = layers.map((layer) => ({
    ...shared,
    key: `${layer}_silhouette`,
    measure: "layer_silhouette",
    label: `Silhouette in ${layer}`,
    help: "How well the clusters are separated in this layer, whatever they were found in.",
  }));
  return [mean, ...each];
}

export interface Measured {
  outcomes: { name: string; type: OutcomeType }[];
  indices: IndexName[];
  hasModules: boolean;
  /** The layers that are integrated, if any are. */
  layers?: string[];
}

/** The columns that a comparison will have. */
export function listMetrics({ outcomes, indices: chosen, hasModules, layers = [] }: Measured): Metric[] {
  const general = Object.entries(metrics)
    .filter(([key]) => hasModules || key !== "module_score")
    .map(([key, method]) => ({ ...method, key, measure: key, fromPValues: false }));
  return [
    ...general,
    ...metricsOfLayers(layers),
    ...[...new Set(chosen)].flatMap(indexMetrics),
    ...outcomes.flatMap(metricsOfOutcome),
  ];
}

/** The column called `key`. Plain `survival_rejection` is that of the first survival outcome. */
export function findMetric(among: Metric[], key: string): Metric | undefined {
  const named = among.find((metric) => metric.key === key);
  return named ?? (key === "survival_rejection" ? among.find(({ measure }) => measure === key) : undefined);
}

const testOfMeasure: Partial<Record<string, ClusterTest>> = {
  chisq_rejection: "chi-squared",
  anova_rejection: "anova",
  kruskal_rejection: "kruskal-wallis",
};

/** The whole cohort's test behind an outcome's metric, or the outcome's first test if the metric has none. */
export function testOfMetric(
  tests: OutcomeTest[] | undefined,
  { outcome, measure }: Metric,
): OutcomeTest | undefined {
  const test = testOfMeasure[measure];
  return tests?.find((own) => own.outcome === outcome && (!test || own.test === test));
}
