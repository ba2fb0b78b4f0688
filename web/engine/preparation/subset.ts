import type { Cohort, Layer, Merges, Outcome } from "../cohort.ts";

type Indices = readonly number[] | Int32Array;

const pick = (values: Float64Array, kept: Indices): Float64Array => Float64Array.from(kept, (i) => values[i]);

export function subsetLayer(layer: Layer, kept: Indices): Layer {
  const width = layer.features.length;
  const values = new Float64Array(kept.length * width);
  kept.forEach((sample, i) =>
    values.set(layer.values.subarray(sample * width, (sample + 1) * width), i * width),
  );
  return { ...layer, values };
}

/** The features at `kept`, which ascend; the layer itself if that is all of them. */
export function keepFeatures(layer: Layer, kept: readonly number[]): Layer {
  const width = layer.features.length;
  if (kept.length === width) return layer;
  const values = new Float64Array((layer.values.length / width) * kept.length);
  for (let row = 0, at = 0; row < layer.values.length; row += width) {
    for (const feature of kept) values[at++] = layer.values[row + feature];
  }
  return { ...layer, features: kept.map((feature) => layer.features[feature]), values };
}

export function subsetOutcome(outcome: Outcome, kept: Indices): Outcome {
  const { values, events } = outcome;
  return { ...outcome, values: pick(values, kept), ...(events && { events: pick(events, kept) }) };
}

export function subsetDistances(distances: Float64Array, samples: number, kept: Indices): Float64Array {
  if (distances.length !== (samples * (samples - 1)) / 2) {
    throw new Error("There must be one distance for each pair of samples.");
  }
  const result = new Float64Array((kept.length * (kept.length - 1)) / 2);
  for (let a = 0, at = 0; a < kept.length; a++) {
    for (let b = a + 1; b < kept.length; b++) {
      const first = Math.min(kept[a], kept[b]);
      result[at++] = distances[(first * (2 * samples - first - 3)) / 2 + Math.max(kept[a], kept[b]) - 1];
    }
  }
  return result;
}

/** The tree with only the `kept` tips. Any two of them still meet at the same height. */
export function pruneTree({ left, right, height }: Merges, kept: Indices): Merges {
  const samples = height.length + 1;
  const renamed = new Int32Array(2 * samples - 1).fill(-1);
  kept.forEach((sample, i) => (renamed[sample] = i));
  const merges: number[] = [];
  for (let merge = 0; merge < height.length; merge++) {
    const [a, b] = [renamed[left[merge]], renamed[right[merge]]];
    renamed[samples + merge] = a < 0 || b < 0 ? Math.max(a, b) : kept.length + merges.push(merge) - 1;
  }
  return {
    left: Int32Array.from(merges, (merge) => renamed[left[merge]]),
    right: Int32Array.from(merges, (merge) => renamed[right[merge]]),
    height: pick(height, merges),
  };
}

/** The cohort of the samples at `kept`, which must be distinct, in that order. Outcomes keep all their levels. */
export function subsetCohort(cohort: Cohort, kept: Indices): Cohort {
  const { samples, layers, heldOut, outcomes, distances, tree, knowledge } = cohort;
  if (new Set(kept).size < kept.length || kept.some((sample) => samples[sample] === undefined)) {
    throw new Error(`The samples to keep must be distinct positions from 0 to ${samples.length - 1}.`);
  }
  return {
    samples: Array.from(kept, (sample) => samples[sample]),
    layers: layers.map((layer) => subsetLayer(layer, kept)),
    outcomes: outcomes.map((outcome) => subsetOutcome(outcome, kept)),
    ...(heldOut && { heldOut: heldOut.map((layer) => subsetLayer(layer, kept)) }),
    ...(distances && { distances: subsetDistances(distances, samples.length, kept) }),
    ...(tree && { tree: pruneTree(tree, kept) }),
    ...(knowledge && { knowledge }),
  };
}
