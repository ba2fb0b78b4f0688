function dominates(a: number[], b: number[]): boolean {
  return a.every((value, i) => value >= b[i]) && a.some((value, i) => value > b[i]);
}

function bestFirst(a: number[], b: number[]): number {
  const differing = a.findIndex((value, i) => value !== b[i]);
  return differing < 0 ? 0 : b[differing] - a[differing];
}

/** Each point's Pareto front, from 1, where larger is better in every coordinate. None may be NaN. */
export function paretoFronts(exact: number[][]): number[] {
  // The same clusters can score a rounding error apart, which must not put one pipeline behind another.
  const points = exact.map((point) => point.map((value) => Number(value.toPrecision(11))));
  const fronts: number[][][] = [];
  const ranks = points.map(() => 0);
  // In this order a point follows all that dominate it, so its front can be found by bisection.
  for (const i of [...points.keys()].sort((a, b) => bestFirst(points[a], points[b]))) {
    let [low, high] = [0, fronts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (fronts[middle].some((other) => dominates(other, points[i]))) low = middle + 1;
      else high = middle;
    }
    (fronts[low] ??= []).push(points[i]);
    ranks[i] = low + 1;
  }
  return ranks;
}
