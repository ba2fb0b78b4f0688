import type { Tree } from "../cohort.ts";
import type { Split } from "./results.ts";

/** The samples on each side of a split. */
export interface Sides {
  left: Int32Array;
  right: Int32Array;
}

export function sidesOf({ order }: Tree, { start, nLeft, nRight }: Split): Sides {
  return {
    left: order.subarray(start, start + nLeft),
    right: order.subarray(start + nLeft, start + nLeft + nRight),
  };
}

/** Each sample's cluster number at a split, or 0 if it lies outside. */
export function clusterNumbers(samples: number, { rank }: Split, { left, right }: Sides): Int32Array {
  const cluster = new Int32Array(samples);
  for (const sample of left) cluster[sample] = 2 * rank;
  for (const sample of right) cluster[sample] = 2 * rank + 1;
  return cluster;
}
