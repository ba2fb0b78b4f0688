import { layerMatrix } from "../cohort.ts";
import type { Job } from "../job.ts";
import type { Study } from "../study.ts";
import type { LayerHeatmap } from "./results.ts";

export function layerHeatmaps(job: Job, { cohort, analysis }: Study): LayerHeatmap[] {
  const most = analysis.subgroups.heatmapFeatures;
  const layers = [...cohort.layers, ...(cohort.heldOut ?? [])];
  return job.memo.get("heatmaps", [most, cohort.layers.length, ...layers], () =>
    layers.map((layer, i) => {
      job.stage(`Ordering the features of ${layer.name}`);
      const { features, zScores } = job.core.clusteredHeatmap(layerMatrix(layer), most);
      return {
        layer: layer.name,
        heldOut: i >= cohort.layers.length,
        features: Array.from(features, (feature) => layer.features[feature]),
        totalFeatures: layer.features.length,
        zScores,
      };
    }),
  );
}
