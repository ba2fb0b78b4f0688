// The internal indices of R's clusterCrit, under its names in lower case.
import type { Method } from "../methods.ts";

export type Direction = "max" | "min";

export interface IndexMethod extends Method {
  direction: Direction;
  /** The direction applies to the second difference over k, and not to the index itself. */
  elbow?: true;
}

const index = (label: string, direction: Direction, help: string): IndexMethod => ({
  label,
  direction,
  help,
});
const elbow = (...parts: Parameters<typeof index>): IndexMethod => ({ ...index(...parts), elbow: true });

const gaps = [
  "nearest members",
  "farthest members",
  "members on average",
  "centres",
  "members and their own centres",
];
const widths = ["diameter", "mean distance within", "distance to the centre"];

const generalisedDunn = Object.fromEntries(
  gaps.flatMap((gap, g) =>
    widths.map((width, w) => [
      `gdi${g + 1}${w + 1}`,
      index(
        `Generalised Dunn ${g + 1}${w + 1}`,
        "max",
        `The least gap between ${gap}, over the largest ${width}.`,
      ),
    ]),
  ),
) as Record<`gdi${1 | 2 | 3 | 4 | 5}${1 | 2 | 3}`, IndexMethod>;

export const indices = {
  ball_hall: elbow("Ball–Hall", "max", "The clusters' mean squared distance to their centres."),
  banfeld_raftery: index("Banfeld–Raftery", "min", "The log of each cluster's variance, weighted by size."),
  c_index: index("C-index", "min", "How far the distances within clusters are from being the smallest."),
  calinski_harabasz: index("Calinski–Harabasz", "max", "Variance between clusters over variance within."),
  davies_bouldin: index("Davies–Bouldin", "min", "Spread over distance, for each cluster's closest rival."),
  det_ratio: elbow("Det ratio", "min", "The determinant of the total scatter over that within clusters."),
  dunn: index("Dunn", "max", "The least distance between clusters over the largest within one."),
  gamma: index("Gamma", "max", "How often a distance within a cluster is less than one between clusters."),
  g_plus: index("G-plus", "min", "How often a distance within a cluster exceeds one between clusters."),
  ...generalisedDunn,
  ksq_detw: elbow("k² det W", "max", "The determinant of the scatter within clusters, times k²."),
  log_det_ratio: elbow("Log det ratio", "min", "The log of the det ratio, times the number of samples."),
  log_ss_ratio: elbow("Log SS ratio", "min", "The log of the sum of squares between over that within."),
  mcclain_rao: index("McClain–Rao", "min", "The mean distance within clusters over that between them."),
  pbm: index("PBM", "max", "Rewards tight clusters and one large distance between centres."),
  // clusterCrit's value falls as clusters separate, although its rule takes the maximum.
  point_biserial: index("Point-biserial", "min", "The mean distance within clusters less that between."),
  ratkowsky_lance: index("Ratkowsky–Lance", "max", "The share of each feature that the clusters explain."),
  ray_turi: index("Ray–Turi", "min", "Variance within over the least squared distance between centres."),
  s_dbw: index("S-Dbw", "min", "The clusters' scatter plus the density of samples between them."),
  scott_symons: index("Scott–Symons", "min", "The log of each cluster's covariance determinant, by size."),
  sd_dis: index("SD separation", "min", "Grows when centres are close together or unevenly spaced."),
  sd_scat: index("SD scatter", "min", "The clusters' variances, relative to those of all samples."),
  cluster_silhouette: index(
    "Silhouette by cluster",
    "max",
    "The silhouette, with clusters counting equally.",
  ),
  tau: index("Tau", "max", "Rank correlation between a pair's distance and its lying in two clusters."),
  trace_w: elbow("Trace W", "max", "The sum of squares within clusters."),
  trace_wib: elbow("Trace W⁻¹B", "max", "The scatter between clusters, in units of that within."),
  wemmert_gancarski: index("Wemmert–Gançarski", "max", "How much nearer samples are to their own centre."),
  xie_beni: index("Xie–Beni", "min", "Variance within over the least squared distance between clusters."),
} satisfies Record<string, IndexMethod>;
export type IndexName = keyof typeof indices;
