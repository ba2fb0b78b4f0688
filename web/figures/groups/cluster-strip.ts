import { appendText, type Group, type Svg } from "../common/svg.ts";
import { textWidth } from "../common/text.ts";
import { drawLine } from "./line.ts";
import type { ColouredGroup } from "./columns.ts";

export const stripHeight = 22;

/** Marks the stretch of a sample axis that each cluster takes, with as much of its name as fits. */
export function drawClusterStrip(
  parent: Svg | Group,
  groups: readonly ColouredGroup[],
  x: (position: number) => number,
  y: number,
): void {
  let start = 0;
  for (const { name, samples, colour } of groups) {
    const [from, to] = [x(start), x((start += samples.length))];
    drawLine(parent, `M${from},${y + 3}H${to}`, colour, 6);
    const label = [name, name.split(" ").at(-1)!].find((text) => textWidth(text) + 3 <= to - from);
    if (label) appendText(parent, label, (from + to) / 2, y + 15, "middle");
  }
}
