// What the batch figures share: the variables' names down their left side, and how a measure is written.
import { format, max } from "d3";
import type { VariableCheck } from "../../engine/batch/results.ts";
import { appendText, type Group } from "../common/svg.ts";
import { boldWeight, textWidth, truncate } from "../common/text.ts";

const gap = 10;

export const formatMeasure: (value: number) => string = format(".2f");

export function namesWidth(variables: VariableCheck[], figureWidth: number): number {
  const widest = max(variables, ({ outcome, isBatch }) => textWidth(outcome.name, { bold: isBatch })) ?? 0;
  return Math.min(Math.ceil(widest) + gap, 0.25 * figureWidth);
}

/** To the left of `plot`, with the batch variables in bold. */
export function drawVariableNames(
  plot: Group,
  variables: VariableCheck[],
  width: number,
  rowHeight: number,
): void {
  variables.forEach(({ outcome: { name }, isBatch, note }, row) =>
    appendText(plot, truncate(name, width - gap, { bold: isBatch }), -gap, (row + 0.5) * rowHeight, "end")
      .attr("font-weight", isBatch ? boldWeight : null)
      .append("title")
      .text(note ? `${name}. ${note}` : name),
  );
}
