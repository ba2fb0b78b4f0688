// Tracks and heatmaps as pixels. Where several values share a pixel it shows their mean, so none is skipped.
import { range, rgb } from "d3";
import type { LayerHeatmap } from "../../engine/subgroups/results.ts";
import type { OutcomeColours } from "../common/outcome-colours.ts";
import { missingColour, zScoreColour, zScoreLimit } from "../common/palette.ts";
import type { Stretch } from "./dendrogram.ts";

export interface Raster {
  rows: number;
  /** The colour of a row over the tree's positions `from` … `to` − 1, as one word of `ImageData`. */
  pixel(row: number, from: number, to: number): number;
}

const packed = (r: number, g: number, b: number): number => (255 << 24) | (b << 16) | (g << 8) | r;

function pixelOf(colour: string): number {
  const { r, g, b } = rgb(colour);
  return packed(r, g, b);
}

export function trackRaster(colours: OutcomeColours, order: Int32Array): Raster {
  const pixels = order.map((sample) => pixelOf(colours.ofSample(sample)));
  return {
    rows: 1,
    pixel(_, from, to) {
      let [r, g, b] = [0, 0, 0];
      for (let i = from; i < to; i++) {
        r += pixels[i] & 255;
        g += (pixels[i] >> 8) & 255;
        b += (pixels[i] >> 16) & 255;
      }
      return packed(r / (to - from), g / (to - from), b / (to - from));
    },
  };
}

const shades = 127;
const zPixels = Int32Array.from(range(-shades, shades + 1), (i) =>
  pixelOf(zScoreColour((i * zScoreLimit) / shades)),
);
const missingPixel = pixelOf(missingColour);

/** The mean of the known values among `count` that lie `step` apart; missing if most are. */
function knownMean(values: Float32Array | Float64Array, first: number, count: number, step: number): number {
  let sum = 0;
  let known = 0;
  for (let i = 0; i < count; i++) {
    const value = values[first + i * step];
    if (Number.isNaN(value)) continue;
    sum += value;
    known++;
  }
  return 2 * known >= count ? sum / known : NaN;
}

/** Features are pooled into at most `mostRows` rows once, so that zooming reads little. */
export function heatmapRaster({ zScores }: LayerHeatmap, order: Int32Array, mostRows: number): Raster {
  const [n, rows] = [order.length, Math.min(zScores.rows, mostRows)];
  const pooled = new Float32Array(rows * n);
  for (let row = 0; row < rows; row++) {
    const [first, end] = [row, row + 1].map((edge) => Math.floor((edge * zScores.rows) / rows));
    for (let i = 0; i < n; i++)
      pooled[row * n + i] = knownMean(zScores.values, first * n + order[i], end - first, n);
  }
  return {
    rows,
    pixel(row, from, to) {
      const z = knownMean(pooled, row * n + from, to - from, 1);
      if (Number.isNaN(z)) return missingPixel;
      return zPixels[Math.round(shades * (1 + Math.max(-1, Math.min(1, z / zScoreLimit))))];
    },
  };
}

/** Fills `pixels`, `raster.rows` rows of them, with a stretch of the sample axis. */
export function rasterise(raster: Raster, [from, to]: Stretch, pixels: Int32Array): void {
  const width = pixels.length / raster.rows;
  const starts = Int32Array.from(range(width + 1), (column) => from + (column * (to - from)) / width + 1e-6);
  for (let row = 0, at = 0; row < raster.rows; row++) {
    for (let column = 0; column < width; column++, at++) {
      const start = starts[column];
      const end = Math.max(start + 1, starts[column + 1]);
      const repeats = column > 0 && starts[column - 1] === start && end === start + 1;
      pixels[at] = repeats ? pixels[at - 1] : raster.pixel(row, start, end);
    }
  }
}
