import { range } from "d3";
import { ink, missingColour } from "./palette.ts";
import { appendGroup, appendText, type Group, type Svg } from "./svg.ts";
import { textWidth, truncate } from "./text.ts";

export interface Swatch {
  label: string;
  colour: string;
  /** A square by default; `none` is a label alone, such as a title. */
  shape?: "square" | "dot" | "ring" | "line" | "hairline" | "none";
}

export interface Ramp {
  label?: string;
  /** The colour at each fraction of the way from `from` to `to`. */
  ramp: (fraction: number) => string;
  from: string;
  to: string;
}

export type LegendItem = Swatch | Ramp;

export const missingSwatch: Swatch = { label: "missing", colour: missingColour };

export interface LegendLayout {
  entries: { item: LegendItem; x: number; y: number; width: number }[];
  width: number;
  height: number;
}

export const legendLineHeight = 16;
const [size, swatchWidth, rampWidth, rampSteps, pad, gap] = [10.5, 14, 48, 16, 4, 10];

const rampStart = ({ label, from }: Ramp): string => (label ? `${label} ${from}` : from);
/** Room for a short number, so that the ramps of stacked legends line up. */
const rampIndent = (item: Ramp): number => Math.max(textWidth(rampStart(item), { size }), 36) + pad;
const indent = ({ shape }: Swatch): number => (shape === "none" ? 0 : swatchWidth);

function itemWidth(item: LegendItem): number {
  if (!("ramp" in item)) return indent(item) + textWidth(item.label, { size });
  return rampIndent(item) + rampWidth + pad + textWidth(item.to, { size });
}

/** Flows the items from left to right, in as many lines as they need. */
export function layOutLegend(items: LegendItem[], width: number): LegendLayout {
  const layout: LegendLayout = { entries: [], width: 0, height: items.length > 0 ? legendLineHeight : 0 };
  let x = 0;
  for (const whole of items) {
    const item =
      "ramp" in whole ? whole : { ...whole, label: truncate(whole.label, width - indent(whole), { size }) };
    const needed = itemWidth(item);
    if (x > 0 && x + needed > width) [x, layout.height] = [0, layout.height + legendLineHeight];
    layout.entries.push({ item, x, y: layout.height - legendLineHeight / 2, width: needed });
    layout.width = Math.max(layout.width, x + needed);
    x += needed + gap;
  }
  return layout;
}

function drawRamp(entry: Group, item: Ramp): void {
  const start = rampIndent(item);
  const step = rampWidth / rampSteps;
  appendText(entry, rampStart(item), start - pad, 0, "end");
  appendText(entry, item.to, start + rampWidth + pad, 0);
  entry
    .selectAll("rect")
    .data(range(rampSteps))
    .join("rect")
    .attr("x", (i) => start + i * step)
    .attr("y", -4)
    .attr("width", (i) => rampWidth - i * step)
    .attr("height", 8)
    .attr("fill", (i) => item.ramp(i / (rampSteps - 1)));
}

const circlePath = "M1,0a4,4 0 1 0 8,0a4,4 0 1 0 -8,0";
const shapes = {
  square: "M0,-5h10v10h-10z",
  line: "M-1,-1.25h12v2.5h-12z",
  hairline: "M-1,-0.5h12v1h-12z",
  dot: circlePath,
  ring: circlePath,
};

function drawSwatch(entry: Group, item: Swatch): void {
  const { label, colour, shape = "square" } = item;
  const text = appendText(entry, label, indent(item), 0);
  if (shape === "none") return void text.attr("fill", colour);
  const mark = entry.append("path").attr("d", shapes[shape]).attr("fill", colour);
  if (shape === "ring") mark.attr("fill", ink.paper).attr("stroke", colour).attr("stroke-width", 1.5);
}

/** Draws a legend with its top left corner at (x, y). */
export function drawLegend(parent: Svg | Group, { entries }: LegendLayout, x = 0, y = 0): Group {
  const legend = appendGroup(parent, x, y)
    .attr("class", "legend")
    .attr("font-size", size)
    .attr("fill", ink.muted);
  for (const { item, ...place } of entries) {
    const entry = appendGroup(legend, place.x, place.y);
    if ("ramp" in item) drawRamp(entry, item);
    else drawSwatch(entry, item);
  }
  return legend;
}
