// What the figures and the table share: the pipeline under the pointer, the open one, and the brushed ones.
import type { BaseType, Selection } from "d3";
import { addTooltip, type TooltipContent } from "../common/tooltip.ts";
import type { Point } from "./points.ts";

/** The range of each of two metrics, lowest first. */
export type Brush = { metric: string; range: [number, number] }[];

export interface Emphasis {
  /** Ids of points. */
  hovered?: string;
  opened?: string;
  brush?: Brush;
}

export interface Links {
  describe: (point: Point) => TooltipContent;
  onHover: (point: Point | undefined) => void;
  onOpen: (point: Point) => void;
  onBrush: (brush: Brush | undefined) => void;
}

/** Shows an emphasis without drawing the figure again. */
export type Emphasise = (emphasis: Emphasis) => void;

export const dimmed = 0.15;

export function isBrushed({ mean }: Point, brush: Brush = []): boolean {
  return brush.every(({ metric, range }) => mean(metric) >= range[0] && mean(metric) <= range[1]);
}

/** Makes marks answer the pointer. Tab lands on the first front, and arrows reach the rest. */
export function linkMarks(
  marks: Selection<SVGGraphicsElement, Point, BaseType, unknown>,
  links: Links,
): void {
  marks
    .attr("role", "button")
    .attr("aria-label", ({ label }) => label)
    .attr("data-front", ({ front }) => (Number.isNaN(front) ? null : front))
    .attr("tabindex", ({ front }) => (front === 1 ? 0 : -1))
    .style("cursor", "pointer")
    .on("pointerenter focus", (_, point) => links.onHover(point))
    .on("pointerleave blur", () => links.onHover(undefined))
    .on("click", (_, point) => links.onOpen(point))
    .on("keydown", (event: KeyboardEvent, point) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      links.onOpen(point);
    });
  addTooltip(marks, links.describe);
}
