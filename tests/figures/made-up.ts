// Results of any shape for the subgroup figure, made without the engine.
import { randomLcg, range } from "d3";
import type { Outcome, Tree } from "../../web/engine/cohort.ts";
import type { Association, Split, Subgroups } from "../../web/engine/subgroups/results.ts";
import { defaultLook, type Scene } from "../../web/figures/subgroups/scene.ts";
import { names } from "../support/simulate.ts";

export const treeShapes = ["random", "chain", "flat", "inverted"] as const;

/** Joins neighbouring clusters, so the leaves keep the order they start in: last sample first. */
export function makeTree(samples: number, shape: (typeof treeShapes)[number] = "random", seed = 1): Tree {
  const random = randomLcg(seed);
  const order = Int32Array.from(range(samples).reverse());
  const clusters = Array.from(order, (node, start) => ({ node, start, size: 1 }));
  const [left, right, start, size] = range(4).map(() => new Int32Array(samples - 1));
  const height = new Float64Array(samples - 1);
  for (let m = 0; m < samples - 1; m++) {
    const at = shape === "chain" ? clusters.length - 2 : Math.floor(random() * (clusters.length - 1));
    const [a, b] = clusters.slice(at, at + 2);
    [left[m], right[m], start[m], size[m]] = [a.node, b.node, a.start, a.size + b.size];
    height[m] = shape === "flat" ? 0 : shape === "inverted" ? random() : Math.sqrt(size[m]);
    clusters.splice(at, 2, { node: samples + m, start: a.start, size: size[m] });
  }
  return { left, right, height, order, start, size };
}

function validSplits(tree: Tree, minSize: number): Split[] {
  const n = tree.order.length;
  return range(1, n)
    .map((rank) => {
      const merge = n - 1 - rank;
      const nLeft = tree.left[merge] < n ? 1 : tree.size[tree.left[merge] - n];
      const [name, height, start] = [`${2 * rank}vs${2 * rank + 1}`, tree.height[merge], tree.start[merge]];
      return { name, rank, merge, height, start, nLeft, nRight: tree.size[merge] - nLeft };
    })
    .filter(({ nLeft, nRight }) => Math.min(nLeft, nRight) >= minSize);
}

export const numericOutcomes = (outcomeNames: string[], samples: number): Outcome[] =>
  outcomeNames.map((name) => ({ name, type: "numeric", values: Float64Array.from(range(samples)) }));

/** `pOf` gives the p-value of an outcome at a split, both by index. */
export function makeScene(
  tree: Tree,
  outcomes: Outcome[],
  pOf: (split: number, outcome: number) => number,
  minSize = Math.max(2, Math.ceil(tree.order.length / 20)),
): Scene {
  const splits = validSplits(tree, minSize);
  const effect = { value: 1.5, lower: 1, upper: 2 };
  const associations = splits.flatMap((split, s) =>
    outcomes.map(({ name }, o): Association => {
      const p = pOf(s, o);
      const [pAdjusted, pStudy] = [1, outcomes.length].map((by) => Math.min(1, p * splits.length * by));
      return {
        ...{ split: split.name, outcome: name, test: "welch", statistic: 1, note: "" },
        ...{ p, pAdjusted, pStudy, pPermutation: NaN, pFdr: NaN },
        ...{ knownLeft: split.nLeft, knownRight: split.nRight },
        ...{ effectKind: "mean difference", effect, standardised: effect },
      };
    }),
  );
  const samples = names("S", tree.order.length);
  const result: Subgroups = { samples, outcomes, tree, minSize, splits, associations, notes: [] };
  const judging = { rule: "study", threshold: 0.05, permutations: 0 } as const;
  return { result, judging, tracks: outcomes, heatmaps: [], look: defaultLook };
}
