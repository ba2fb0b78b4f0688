// A matrix as coloured cells, in vector form: one path a shade, so that the page holds few elements.
import type { Matrix } from "../../engine/cohort.ts";
import { missingColour } from "../common/palette.ts";
import type { Group } from "../common/svg.ts";

export interface Cells {
  matrix: Matrix;
  width: number;
  height: number;
  /** The values at the two ends of `ramp`. */
  domain: [number, number];
  ramp: (fraction: number) => string;
}

const shades = 41;

/** The mean of the known values in a block of the matrix, cut into `down` by `across` blocks. */
function blockMean(
  { rows, columns, values }: Matrix,
  down: number,
  across: number,
  y: number,
  x: number,
): number {
  let [sum, known] = [0, 0];
  for (let row = Math.floor((y * rows) / down); row < Math.floor(((y + 1) * rows) / down); row++) {
    for (let i = Math.floor((x * columns) / across); i < Math.floor(((x + 1) * columns) / across); i++) {
      const value = values[row * columns + i];
      if (Number.isNaN(value)) continue;
      sum += value;
      known++;
    }
  }
  return sum / known;
}

/** Where cells would be smaller than a pixel, each pixel shows their mean. */
export function drawCells(parent: Group, { matrix, width, height, domain: [low, high], ramp }: Cells): void {
  const [down, across] = [
    Math.min(matrix.rows, Math.ceil(height)),
    Math.min(matrix.columns, Math.ceil(width)),
  ];
  const shadeOf = (value: number): number =>
    Number.isNaN(value)
      ? shades
      : Math.round((shades - 1) * Math.min(1, Math.max(0, (value - low) / (high - low))));
  const paths = new Array<string>(shades + 1).fill("");
  for (let y = 0; y < down; y++) {
    const row = Array.from({ length: across }, (_, x) => shadeOf(blockMean(matrix, down, across, y, x)));
    for (let x = 0, start = 0; x < across; x++) {
      if (row[x + 1] === row[x]) continue;
      paths[row[x]] += `M${start},${y}H${x + 1}v1H${start}z`;
      start = x + 1;
    }
  }
  const cells = parent.append("g").attr("class", "cells").attr("shape-rendering", "crispEdges");
  cells.attr("transform", `scale(${width / across},${height / down})`);
  paths.forEach((path, shade) => {
    if (path)
      cells
        .append("path")
        .attr("d", path)
        .attr("fill", shade < shades ? ramp(shade / (shades - 1)) : missingColour);
  });
}
