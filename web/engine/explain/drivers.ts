import type { Layer, Matrix } from "../cohort.ts";
import type { Core } from "../core.ts";
import type { Job } from "../job.ts";
import { shownLayers } from "../pathways/shown.ts";
import { openStudy } from "../study.ts";
import type { GroupsRequest } from "./describe.ts";
import { locateGroups } from "./groups.ts";
import { driverRankings, type DriverRanking, type LayerDrivers } from "./results.ts";

export interface DriversRequest extends GroupsRequest {
  /** By the size of the standardised difference (the default), or by how far the AUC is from one half. */
  rankBy?: DriverRanking;
  /** How many of each layer's strongest features to give z-scores for; 25 by default. */
  top?: number;
}

type Comparison = ReturnType<Core["compareFeatures"]>;

/** The core is handed about this many values at a time, so that it never holds a copy of a whole layer. */
const valuesPerCall = 1 << 20;

function slice({ features, values }: Layer, samples: Int32Array, from: number, buffer: Float64Array): Matrix {
  const columns = Math.min(buffer.length / samples.length, features.length - from);
  samples.forEach((sample, row) => {
    const start = sample * features.length + from;
    buffer.set(values.subarray(start, start + columns), row * columns);
  });
  return { rows: samples.length, columns, values: buffer.subarray(0, samples.length * columns) };
}

function compareLayer(job: Job, layer: Layer, sides: Int32Array[], tested: boolean): Comparison {
  const count = layer.features.length;
  const step = Math.min(count, 16 * Math.ceil(valuesPerCall / 16 / (sides[0].length + sides[1].length)));
  const buffers = sides.map((side) => new Float64Array(side.length * step));
  const whole = {} as Comparison;
  for (let from = 0; from < count; from += step) {
    job.advance(from / count);
    const [left, right] = sides.map((side, i) => slice(layer, side, from, buffers[i]));
    const part = job.core.compareFeatures(left, right, tested);
    for (const name of Object.keys(part) as (keyof Comparison)[]) {
      (whole[name] ??= new Float64Array(count)).set(part[name], from);
    }
  }
  return whole;
}

function topRows({ features, values }: Layer, top: Int32Array, samples: number[]): Matrix {
  const [rows, columns] = [top.length, samples.length];
  const valueAt = (i: number): number =>
    values[samples[i % columns] * features.length + top[Math.floor(i / columns)]];
  return { rows, columns, values: new Float64Array(rows * columns).map((_, i) => valueAt(i)) };
}

/** Ranks the features of each shown layer, held-out ones last, by how they differ between two groups. */
export function drivers(job: Job, request: DriversRequest): LayerDrivers[] {
  const { rankBy = "effect", top = 25 } = request;
  if (!driverRankings.includes(rankBy)) throw new Error('Features are ranked by "effect" or by "auc".');
  if (!Number.isInteger(top) || top < 0)
    throw new Error("The number of top features must be a whole number.");
  const study = openStudy(job, request);
  const sides = locateGroups(study.cohort.samples, request.groups);
  if (sides.length !== 2 || sides.some((side) => side.length === 0)) {
    throw new Error("Drivers are found between two groups, each with at least one sample.");
  }

  const { core } = job;
  return shownLayers(job, study).map(({ layer, heldOut: tested }) => {
    job.stage(`Ranking the features of ${layer.name}`);
    const comparison = compareLayer(job, layer, sides, tested);
    const ranking = core.rankFeatures(comparison, rankBy === "auc");
    const { pWelch, pWilcoxon, ...statistics } = comparison;
    return {
      layer: layer.name,
      heldOut: tested,
      features: layer.features,
      statistics,
      tests: tested
        ? {
            pWelch,
            qWelch: core.benjaminiHochberg(pWelch),
            pWilcoxon,
            qWilcoxon: core.benjaminiHochberg(pWilcoxon),
          }
        : undefined,
      ranking,
      top: core.rowZScores(topRows(layer, ranking.subarray(0, top), [...sides[0], ...sides[1]])),
    };
  });
}
