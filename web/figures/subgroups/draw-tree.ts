import { arc, max, type BaseType, type Selection } from "d3";
import type { Evidence } from "../../engine/subgroups/evidence.ts";
import { formatNumber } from "../common/format.ts";
import { batchColour, evidenceColours, ink, sideColours, treeInk } from "../common/palette.ts";
import { appendGroup, appendText, type Group } from "../common/svg.ts";
import { boldWeight } from "../common/text.ts";
import { pathOf } from "./dendrogram.ts";
import { sampleNameSize, type Frame } from "./frame.ts";
import { asideSize, type Label } from "./labels.ts";
import { nearestPoint } from "./placement.ts";
import { edgesOf, type MarkedSplit, type Scene } from "./scene.ts";
import type { TreeLayout } from "./tree-layout.ts";

export const branchColours: Record<Evidence, string> = { ...evidenceColours, none: treeInk.branch };
const wordColours: Record<Evidence, string> = {
  finding: evidenceColours.finding,
  weak: treeInk.weakWord,
  none: ink.muted,
};

/** A filled dot for a finding and a hollow one for weaker evidence. */
export function styleDots<Datum, Parent extends BaseType>(
  dots: Selection<SVGCircleElement, Datum, Parent, unknown>,
  evidenceOf: (datum: Datum) => Evidence,
): void {
  const hollow = (datum: Datum): boolean => evidenceOf(datum) === "weak";
  dots
    .attr("r", (datum) => ({ finding: 4.75, weak: 3.5, none: 3.25 })[evidenceOf(datum)])
    .attr("fill", (datum) => (hollow(datum) ? ink.paper : branchColours[evidenceOf(datum)]))
    .attr("stroke", (datum) => (hollow(datum) ? evidenceColours.weak : ink.paper))
    .attr("stroke-width", 1.5);
}

/** A ring that is filled clockwise to `share`. */
export function drawGauge(parent: Group, share: number, radius: number): void {
  const ring = (turns: number): string | null =>
    arc()({
      innerRadius: radius - 0.85,
      outerRadius: radius + 0.85,
      startAngle: 0,
      endAngle: 2 * Math.PI * turns,
    });
  parent.append("path").attr("d", ring(1)).attr("fill", treeInk.emptyGauge);
  parent.append("path").attr("class", "stability").attr("d", ring(share)).attr("fill", treeInk.gauge);
}

export function drawHeightAxis(parent: Group, { plotLeft, tree }: Frame, { y }: TreeLayout): void {
  const axis = appendGroup(parent, plotLeft - 8)
    .attr("font-size", 10)
    .attr("fill", ink.muted);
  const ticks = y.ticks(5);
  const marks = ticks.map((tick) => `M-3,${y(tick)}H0`).join("");
  const [bottom, top] = y.range();
  axis.append("path").attr("d", `M0,${top}V${bottom}${marks}`).attr("stroke", ink.faint);
  for (const tick of ticks)
    appendText(axis, formatNumber(tick), -6, Math.min(y(tick), tree.height - 4), "end");
  appendText(axis, "Merge", 0, top - 26, "end");
  appendText(axis, "height", 0, top - 14, "end");
}

/** Tints lie on paper and are painted from the root down, so that a subgroup covers its parent's colour. */
function shadeSides(parent: Group, split: MarkedSplit, { x, y }: TreeLayout, strength: number): void {
  const edges = edgesOf(split).map(x);
  [sideColours.left, sideColours.right].forEach((colour, side) =>
    parent
      .append("rect")
      .attr("x", edges[side])
      .attr("width", edges[side + 1] - edges[side])
      .attr("y", y(split.height))
      .attr("height", y.range()[0] - y(split.height))
      .attr("fill", ink.paper)
      .clone()
      .attr("class", "shade")
      .attr("fill", colour)
      .attr("fill-opacity", strength)
      .attr("stroke", ink.paper),
  );
}

function drawCut(parent: Group, heights: Float64Array, groups: number, { x, y }: TreeLayout): void {
  const lastKept = heights.length - groups;
  const below = max(heights.subarray(0, lastKept + 1)) ?? y.domain()[0];
  const undone = heights.subarray(lastKept + 1);
  // With inversions, no level line may part the same groups.
  if (undone.length === 0 || undone.some((height) => height < below)) return;
  parent
    .append("path")
    .attr("class", "cut")
    .attr("d", `M0,${y((below + Math.min(...undone)) / 2)}H${x.range()[1]}`)
    .attr("stroke", ink.accent)
    .attr("stroke-dasharray", "6 4");
}

export function drawBranches(parent: Group, scene: Scene, layout: TreeLayout): void {
  const { look, selected, cutGroups, result } = scene;
  for (const { split } of layout.brackets) {
    if (look.shading && split.marks.length > 0) shadeSides(parent, split, layout, 0.13);
  }
  const chosen = layout.brackets.find(({ split }) => split.name === selected?.split);
  if (chosen) shadeSides(parent, chosen.split, layout, look.shading ? 0.3 : 0.16);

  const stroke = (path: string, colour: string, width: number) =>
    parent
      .append("path")
      .attr("d", path)
      .attr("fill", "none")
      .attr("stroke", colour)
      .attr("stroke-width", width)
      .attr("stroke-linejoin", "round");
  stroke(pathOf(layout.wedges), ink.faint, 0.75).attr("class", "wedges").attr("fill", ink.grid);
  stroke(pathOf(layout.lines), ink.faint, 0.75).attr("class", "branches");
  for (const [evidence, width] of [
    ["none", 1.5],
    ["weak", 1.75],
    ["finding", 2.25],
  ] as const) {
    const lines = layout.brackets.filter(({ split }) => split.evidence === evidence).map(({ line }) => line);
    stroke(pathOf(lines), branchColours[evidence], width);
  }
  if (cutGroups) drawCut(parent, result.tree.height, cutGroups, layout);
}

export function drawSampleNames(parent: Group, { sampleNames, x }: TreeLayout, bottom: number): void {
  const names = appendGroup(parent).attr("font-size", sampleNameSize).attr("fill", ink.muted);
  for (const { text, position } of sampleNames) {
    appendText(names, text, 3 - bottom, x(position))
      .attr("class", "sample-name")
      .attr("transform", "rotate(-90)");
  }
}

function drawWords(parent: Group, label: Label, kind: string, border: string): Group {
  const box = appendGroup(parent, label.x, label.y).attr("class", kind).attr("data-split", label.split.name);
  box
    .append("rect")
    .attr("width", label.width)
    .attr("height", label.height)
    .attr("rx", 3)
    .attr("fill", ink.paper)
    .attr("fill-opacity", 0.93)
    .attr("stroke", border);
  for (const { text, evidence, outcome, warns, x, y } of label.words) {
    appendText(box, text, x, y)
      .attr("data-outcome", outcome ?? null)
      .attr("fill", warns ? batchColour.text : wordColours[evidence])
      .attr("font-size", evidence === "none" ? asideSize : null)
      .attr("font-weight", evidence === "finding" ? boldWeight : null);
  }
  return box;
}

export function drawLabels(parent: Group, { labels, asides, omitted }: TreeLayout): void {
  parent.attr("data-omitted", omitted);
  const leaders = labels.map((label) => [label.anchor, nearestPoint(label, label.anchor)]);
  parent
    .append("path")
    .attr("d", pathOf(leaders))
    .attr("stroke", evidenceColours.weak)
    .attr("stroke-width", 0.75);
  for (const label of labels)
    drawWords(parent, label, "split-label", treeInk.labelBorder).style("cursor", "pointer");
  for (const aside of asides) drawWords(parent, aside, "aside", "none");
}
