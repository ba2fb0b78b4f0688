// A scree plot, and under each of its bars how strongly each variable shows in that component.
import { interpolateBlues, range, scaleLinear } from "d3";
import type { BatchCheck } from "../../engine/batch/results.ts";
import { axisRoom, drawYAxis } from "../common/axes.ts";
import { formatNumber } from "../common/format.ts";
import {
  drawLegend,
  layOutLegend,
  legendLineHeight,
  missingSwatch,
  type LegendItem,
} from "../common/legend.ts";
import { ink, inkOn, missingColour } from "../common/palette.ts";
import { appendGroup, appendSvg, appendText, type Group } from "../common/svg.ts";
import { addTooltip } from "../common/tooltip.ts";
import { drawVariableNames, formatMeasure, namesWidth } from "./names.ts";

export interface ComponentsFigure {
  check: BatchCheck;
  width: number;
  /** The top of the scree plot's axis, so that two versions can share it. */
  mostShare?: number;
}

const [screeTop, screeHeight, headingHeight, rowHeight, smallText] = [16, 104, 22, 21, 10];
const percent = (share: number): string => `${formatNumber(100 * share, 2)}%`;

function drawScree(plot: Group, shares: Float64Array, mostShare: number, step: number): void {
  const y = scaleLinear([0, mostShare], [screeHeight, 0]).nice(3);
  drawYAxis(plot, { scale: y, title: "Share of variance", ticks: y.ticks(3), format: percent });
  shares.forEach((share, c) => {
    const middle = (c + 0.5) * step;
    plot
      .append("rect")
      .attr("class", "scree")
      .attr("x", middle - 0.36 * step)
      .attr("y", y(share))
      .attr("width", 0.72 * step)
      .attr("height", screeHeight - y(share))
      .attr("fill", ink.muted);
    if (step >= 32) {
      appendText(plot, percent(share), middle, y(share) - 8, "middle")
        .attr("font-size", smallText)
        .attr("fill", ink.muted);
    }
    const name = `${step >= 32 || c === 0 ? "PC" : ""}${c + 1}`;
    appendText(plot, name, middle, screeHeight + headingHeight / 2, "middle").attr("font-size", smallText);
  });
}

function drawCells(plot: Group, { variables, shares }: BatchCheck, step: number): void {
  const cells = variables.flatMap((variable, row) =>
    range(shares.length).map((c) => ({ variable, row, c, r2: variable.r2[c] })),
  );
  const marks = plot
    .selectAll<SVGGElement, unknown>("g.cell")
    .data(cells)
    .join("g")
    .attr("class", "cell")
    .attr("transform", ({ row, c }) => `translate(${c * step},${row * rowHeight})`);
  marks
    .append("rect")
    .attr("width", step - 1)
    .attr("height", rowHeight - 1)
    .attr("fill", ({ r2 }) => (Number.isNaN(r2) ? missingColour : interpolateBlues(r2)));
  marks
    .filter(({ r2 }) => step >= 28 && r2 >= 0.1)
    .append("text")
    .attr("x", step / 2)
    .attr("y", rowHeight / 2)
    .attr("dy", "0.3em")
    .attr("text-anchor", "middle")
    .attr("font-size", smallText)
    .attr("fill", ({ r2 }) => inkOn(interpolateBlues(r2)))
    .text(({ r2 }) => formatMeasure(r2));
  addTooltip(marks, ({ variable, c, r2 }) => ({
    title: `${variable.outcome.name} on PC${c + 1}`,
    rows: [
      ["R²", formatNumber(r2, 2)],
      ["Silhouette", formatNumber(variable.silhouettes[c], 2)],
    ],
    note: variable.note,
  }));
}

export function drawComponents(
  parent: Element,
  { check, width, mostShare = check.shares[0] }: ComponentsFigure,
): void {
  const { variables, shares } = check;
  const left = Math.max(axisRoom.left, namesWidth(variables, width));
  const step = Math.min(70, (width - left - 4) / shares.length);
  const cellsTop = screeTop + screeHeight + headingHeight;
  const legendTop = cellsTop + rowHeight * variables.length + legendLineHeight / 2;
  const items: LegendItem[] = [
    { label: "R² with the component", ramp: interpolateBlues, from: "0", to: "1" },
  ];
  if (variables.some(({ r2 }) => r2.some(Number.isNaN)))
    items.push({ ...missingSwatch, label: "not measurable" });
  const legend = layOutLegend(variables.length > 0 ? items : [], width - left);
  const label = "Each component's share of the variance, and its R² with each variable";
  const svg = appendSvg(parent, { width, height: legendTop + legend.height, label });
  drawScree(appendGroup(svg, left, screeTop), shares, mostShare, step);
  const cells = appendGroup(svg, left, cellsTop);
  drawVariableNames(cells, variables, left, rowHeight);
  drawCells(cells, check, step);
  drawLegend(svg, legend, left, legendTop);
}
