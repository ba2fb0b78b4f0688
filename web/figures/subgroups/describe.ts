// The figure's tooltips.
import { testLabel } from "../../engine/subgroups/evidence.ts";
import type { Subgroups } from "../../engine/subgroups/results.ts";
import { formatCount, formatEstimate, formatNumber, formatOutcome, formatP } from "../common/format.ts";
import type { TooltipContent } from "../common/tooltip.ts";
import { capitalised, evidenceLabels } from "../prose/association.ts";
import type { Band, Frame } from "./frame.ts";
import type { Mark, MarkedSplit } from "./scene.ts";

type Row = [string, string];
const mostRows = 12;

export function describeSplit({
  name,
  nLeft,
  nRight,
  height,
  marks,
  batches,
  stability,
}: MarkedSplit): TooltipContent {
  const rows: Row[] = [
    ["Samples", `${formatCount(nLeft)} left, ${formatCount(nRight)} right`],
    ["Merge height", formatNumber(height, 4)],
  ];
  if (stability) {
    const [both, left, right] = [stability.stability, stability.left, stability.right].map((s) =>
      s.toFixed(2),
    );
    rows.push(["Stability", `${both} (left ${left}, right ${right})`]);
  }
  for (const { variable, p } of batches) rows.push([`Follows ${variable}`, `p = ${formatP(p)}`]);
  for (const { association, evidence } of marks.slice(0, mostRows)) {
    rows.push([
      `${evidence === "finding" ? "●" : "○"} ${association.outcome}`,
      `p = ${formatP(association.p)}`,
    ]);
  }
  const more = marks.length > mostRows ? `${marks.length - mostRows} more in the table. ` : "";
  return { title: `Split ${name}`, rows, note: `${more}Click to explain; double-click to zoom in.` };
}

export function describeMark({ association, evidence }: Mark): TooltipContent {
  const { outcome, split, test, effectKind, effect, p, pAdjusted, pStudy, pPermutation, pFdr } = association;
  const pValues = {
    p,
    "Per-outcome p": pAdjusted,
    "Study-wide p": pStudy,
    "Permutation p": pPermutation,
    FDR: pFdr,
  };
  const rows: Row[] = [["Test", testLabel(test)]];
  if (effectKind) rows.push([capitalised(effectKind), formatEstimate(effect)]);
  for (const [name, value] of Object.entries(pValues))
    if (!Number.isNaN(value)) rows.push([name, formatP(value)]);
  return {
    title: `${outcome} at ${split}`,
    rows,
    note: evidenceLabels[evidence],
  };
}

/** What lies at height `y` of the figure, for the sample at this position of the tree. */
export function describeSample(result: Subgroups, frame: Frame, position: number, y: number): TooltipContent {
  const sample = result.tree.order[position];
  const holds = ({ top, height }: Band): boolean => y >= top - 1 && y < top + height + 1;
  const rows: Row[] = [];
  const track = frame.tracks.find(holds)?.track;
  if (track) rows.push([track.name, formatOutcome(track, sample)]);
  const band = frame.heatmaps.find(holds);
  if (band && band.heatmap.features.length > 0) {
    const { features, zScores } = band.heatmap;
    const row = Math.max(
      0,
      Math.min(features.length - 1, Math.floor(((y - band.top) / band.height) * features.length)),
    );
    const z = zScores.values[row * zScores.columns + sample];
    rows.push([features[row], Number.isNaN(z) ? "missing" : `z = ${formatNumber(z, 2)}`]);
  }
  const clusters = result.splits
    .filter(({ start, nLeft, nRight }) => position >= start && position < start + nLeft + nRight)
    .map(({ rank, start, nLeft }) => 2 * rank + Number(position >= start + nLeft));
  if (clusters.length > 0)
    rows.push([
      "Clusters",
      clusters.slice(0, mostRows).join(", ") + (clusters.length > mostRows ? ", …" : ""),
    ]);
  return { title: result.samples[sample], rows };
}
