import * as v from "valibot";
import { kernels } from "../fusion/methods.ts";
import { distances, methodNames } from "../methods.ts";
import { numberBetween, wholeNumber } from "./values.ts";

const kernelName = v.picklist(methodNames(kernels));

export const walkSeeds = ["equal", "extreme", "all"] as const;

/** Shared by the tree and the comparison, each of which has its own choice of method and its own weights. */
export const fusionSettings = v.strictObject({
  /** What a layer does differently from the rest. */
  layers: v.optional(
    v.array(
      v.strictObject({
        layer: v.string(),
        distance: v.optional(v.picklist(methodNames(distances))),
        kernel: v.optional(kernelName),
      }),
    ),
    () => [],
  ),
  kernel: v.optional(kernelName, "linear"),
  /** The Gaussian kernel's, as a multiple of the layer's median distance. */
  width: v.optional(numberBetween(0.01, 100), 1),
  /** Whether a path's two ends count towards their betweenness in BWK and PAMOGK. */
  endpoints: v.optional(v.boolean(), true),
  /** PAMOGK's seeds: genes beyond ±1.96 equally or by their z-score, or all genes by their z-score. */
  seeds: v.optional(v.picklist(walkSeeds), "equal"),
  /** In SNF and ANF. */
  neighbours: v.optional(wholeNumber(2, 500), 20),
  /** Of SNF's diffusion. */
  rounds: v.optional(wholeNumber(1, 1000), 20),
  /** How strongly MKKM-MR spreads its weights over kernels that differ. */
  lambda: v.optional(numberBetween(0, 1e9), 1),
  /** The clusters that MKKM-MR learns its weights for when it feeds a tree. */
  groups: v.optional(wholeNumber(2, 100), 3),
  nmfStarts: v.optional(wholeNumber(1, 10_000), 30),
});

export type FusionSettings = v.InferOutput<typeof fusionSettings>;
export type LayerSettings = FusionSettings["layers"][number];

/** With later entries for a layer laid over earlier ones. */
export function ownSettings({ layers }: FusionSettings, layer: string): LayerSettings {
  const own = layers.filter((entry) => entry.layer === layer);
  return {
    layer,
    distance: own.findLast(({ distance }) => distance)?.distance,
    kernel: own.findLast(({ kernel }) => kernel)?.kernel,
  };
}
