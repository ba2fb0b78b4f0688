import type { Description } from "../../engine/explain/results.ts";
import { drawBoxPlots } from "./box-plots.ts";
import type { GroupFigure } from "./columns.ts";
import { drawProportionBars } from "./proportion-bars.ts";
import { drawSurvivalCurves } from "./survival-curves.ts";

/** How to read each kind of plot. */
export const descriptionKeys: Record<Description["kind"], string> = {
  spread:
    "Boxes show the median and quartiles, whiskers reach 1.5 box heights at most, and each point is a sample.",
  levels: "Bars show shares among the samples whose value is known.",
  survival: "Curves are Kaplan–Meier estimates with 95% bands; ticks mark censoring.",
};

/** Draws one variable across groups, in the way that suits its type. */
export function drawDescription(parent: Element, { description, ...frame }: GroupFigure<Description>): void {
  if (description.kind === "spread") drawBoxPlots(parent, { description, ...frame });
  else if (description.kind === "levels") drawProportionBars(parent, { description, ...frame });
  else drawSurvivalCurves(parent, { description, ...frame });
}
