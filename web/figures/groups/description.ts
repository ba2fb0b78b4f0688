import type { Description } from "../../engine/explain/results.ts";
import { drawBoxPlots } from "./box-plots.ts";
import type { GroupFigure } from "./columns.ts";
import { drawProportionBars } from "./proportion-bars.ts";
import { drawSurvivalCurves } from "./survival-curves.ts";

/** Draws one variable across groups, in the way that suits its type. */
export function drawDescription(parent: Element, { description, ...frame }: GroupFigure<Description>): void {
  if (description.kind === "spread") drawBoxPlots(parent, { description, ...frame });
  else if (description.kind === "levels") drawProportionBars(parent, { description, ...frame });
  else drawSurvivalCurves(parent, { description, ...frame });
}
