import { color, group, least, pointer, range } from "d3";
import type { Outcome } from "../../engine/cohort.ts";
import { axisRoom, drawXAxis, drawYAxis, paddedScale } from "../common/axes.ts";
import { formatOutcome } from "../common/format.ts";
import { drawLegend, layOutLegend, missingSwatch, type LegendItem } from "../common/legend.ts";
import { outcomeColours } from "../common/outcome-colours.ts";
import { ink, missingColour } from "../common/palette.ts";
import { appendGroup, appendSvg, type Group } from "../common/svg.ts";
import { hideTooltip, showTooltip } from "../common/tooltip.ts";

export interface SampleScatter {
  samples: string[];
  /** A sample with NaN in either is not drawn. */
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  xLabel: string;
  yLabel: string;
  /** An outcome, or `clusterOutcome(labels)`. */
  colourBy?: Outcome;
  width: number;
  /** Without the legend. */
  height?: number;
}

interface Dot {
  sample: number;
  x: number;
  y: number;
  colour: string;
}

/** Cluster labels from 0 as an outcome with the levels 1, 2, …, so that they are coloured like one. */
export function clusterOutcome(labels: Int32Array): Outcome {
  const count = labels.reduce((most, label) => Math.max(most, label + 1), 0);
  const values = Float64Array.from(labels, (label) => (label < 0 ? NaN : label));
  return { name: "Cluster", type: "categorical", values, levels: range(count).map((i) => String(i + 1)) };
}

/** One path holds many dots of a colour. Several passes keep the last colour from hiding the others. */
function drawDots(plot: Group, dots: Dot[]): void {
  const passes = 8;
  const radius = dots.length > 5000 ? 1.5 : dots.length > 1000 ? 2.2 : dots.length > 100 ? 3 : 4;
  const circle = `m${-radius},0a${radius},${radius} 0 1 0 ${2 * radius},0a${radius},${radius} 0 1 0 ${-2 * radius},0`;
  const passOf = ({ sample, colour }: Dot): number => (colour === missingColour ? 0 : 1 + (sample % passes));
  const batches = [...group(dots, passOf, ({ colour }) => colour)].sort(([a], [b]) => a - b);
  appendGroup(plot)
    .attr("class", "dots")
    .attr("fill-opacity", 0.85)
    .attr("stroke-width", radius / 5)
    .selectAll("path")
    .data(batches.flatMap(([, byColour]) => [...byColour]))
    .join("path")
    .attr("d", ([, batch]) => batch.map(({ x, y }) => `M${x.toFixed(1)},${y.toFixed(1)}${circle}`).join(""))
    .attr("fill", ([colour]) => colour)
    .attr("stroke", ([colour]) => String(color(colour)?.darker(1.1)));
}

function followPointer(plot: Group, area: Element, dots: Dot[], { samples, colourBy }: SampleScatter): void {
  const ring = plot.append("circle").attr("fill", "none").attr("stroke", ink.text).attr("stroke-width", 1.5);
  const leave = (): void => {
    ring.attr("r", 0);
    hideTooltip(area.ownerDocument);
  };
  area.addEventListener("pointerleave", leave);
  area.addEventListener("pointermove", (event) => {
    const [x, y] = pointer(event, plot.node());
    const away = (dot: Dot): number => (dot.x - x) ** 2 + (dot.y - y) ** 2;
    const nearest = least(dots, away);
    if (!nearest || away(nearest) > 15 ** 2) return leave();
    ring.attr("cx", nearest.x).attr("cy", nearest.y).attr("r", 5);
    const rows: [string, string][] = colourBy
      ? [[colourBy.name, formatOutcome(colourBy, nearest.sample)]]
      : [];
    showTooltip(event, { title: samples[nearest.sample], rows });
  });
}

/** Samples in two dimensions. Returns how to remove its tooltip. */
export function drawSampleScatter(parent: Element, scatter: SampleScatter): () => void {
  const { samples, xLabel, yLabel, colourBy, width, height = Math.min(400, 0.85 * width) } = scatter;
  const [top, plotWidth, plotHeight] = [6, width - axisRoom.left - 14, height - axisRoom.bottom - 6];
  const drawn = range(samples.length).filter((i) => !Number.isNaN(scatter.x[i] + scatter.y[i]));
  const x = paddedScale(Array.from(scatter.x), [0, plotWidth]);
  const y = paddedScale(Array.from(scatter.y), [plotHeight, 0]);
  const colours = colourBy && outcomeColours(colourBy);
  const dots = drawn.map((sample) => ({
    sample,
    x: x(scatter.x[sample]),
    y: y(scatter.y[sample]),
    colour: colours?.ofSample(sample) ?? ink.accent,
  }));

  const used = new Set(dots.map(({ colour }) => colour));
  const items: LegendItem[] = colours
    ? [
        { label: colourBy.name, colour: ink.text, shape: "none" },
        ...colours.legend.filter((item) => "ramp" in item || used.has(item.colour)),
      ]
    : [];
  if (used.has(missingColour)) items.push(missingSwatch);
  const legend = layOutLegend(
    items.map((item) => ("ramp" in item ? item : { shape: "dot", ...item })),
    plotWidth,
  );
  const label = `${drawn.length} samples by ${xLabel} and ${yLabel}`;
  const svg = appendSvg(parent, { width, height: height + legend.height + 4, label });
  const plot = appendGroup(svg, axisRoom.left, top);
  drawXAxis(plot, { scale: x, title: xLabel }, plotHeight);
  drawYAxis(plot, { scale: y, title: yLabel });
  drawDots(plot, dots);
  drawLegend(svg, legend, axisRoom.left, height + 4);
  followPointer(plot, svg.node()!, dots, scatter);
  return () => hideTooltip(parent.ownerDocument);
}
