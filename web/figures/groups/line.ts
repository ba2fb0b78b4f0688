import type { Selection } from "d3";
import { ink } from "../common/palette.ts";
import type { Group, Svg } from "../common/svg.ts";

export function drawLine(
  parent: Svg | Group,
  path: string,
  colour: string = ink.faint,
  width = 1,
): Selection<SVGPathElement, unknown, null, undefined> {
  const line = (parent as Group).append("path").attr("d", path);
  return line.attr("fill", "none").attr("stroke", colour).attr("stroke-width", width);
}
