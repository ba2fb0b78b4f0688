import { scaleLinear } from "d3";
import type { LevelDescription } from "../../engine/explain/results.ts";
import type { Axis } from "../common/axes.ts";
import { formatCount, formatPercent } from "../common/format.ts";
import { drawLegend, layOutLegend } from "../common/legend.ts";
import { outcomeColours } from "../common/outcome-colours.ts";
import { inkOn } from "../common/palette.ts";
import { appendSvg, appendText } from "../common/svg.ts";
import { addTooltip } from "../common/tooltip.ts";
import {
  columnsHeight,
  drawColumns,
  layOutColumns,
  plotBottom,
  plotTop,
  type GroupFigure,
} from "./columns.ts";

export function shareAxis(range: [number, number]): Axis {
  return { scale: scaleLinear([0, 1], range), ticks: [0, 0.25, 0.5, 0.75, 1], format: formatPercent };
}

/** One bar for each group, divided among the levels, the first at the top as in the legend. */
export function drawProportionBars(
  parent: Element,
  { description, groups, width }: GroupFigure<LevelDescription>,
): void {
  const { name, type, levels } = description;
  const colours = outcomeColours({ name, type, levels, values: new Float64Array() });
  const axis = shareAxis([plotBottom, plotTop]);
  const columns = layOutColumns(groups.length, axis, width);
  const legend = layOutLegend(colours.legend, columns.width - columns.left);
  const height = columnsHeight + 4 + legend.height;
  const svg = appendSvg(parent, { width: columns.width, height, label: `Proportions of ${name}` });
  drawColumns(
    svg,
    columns,
    axis,
    groups,
    description.groups.map(({ known }) => known),
  );
  drawLegend(svg, legend, (columns.left + columns.width - legend.width) / 2, columnsHeight + 4);

  const barWidth = Math.min(64, columns.step - 6);
  description.groups.forEach(({ counts, known }, g) => {
    let top = plotTop;
    counts.forEach((count, level) => {
      if (count === 0) return;
      const [share, colour] = [count / known, colours.levels[level]];
      const height = share * (plotBottom - plotTop);
      const bar = svg.append("rect").attr("class", "share").attr("fill", colour);
      bar
        .attr("x", columns.middle(g) - barWidth / 2)
        .attr("y", top)
        .attr("width", barWidth)
        .attr("height", height);
      addTooltip(bar, () => ({
        title: groups[g].name,
        rows: [[levels[level], `${formatCount(count)} of ${formatCount(known)} (${formatPercent(share)})`]],
      }));
      if (height >= 13 && barWidth >= 32) {
        appendText(svg, formatPercent(share), columns.middle(g), top + height / 2, "middle")
          .attr("fill", inkOn(colour))
          .attr("pointer-events", "none");
      }
      top += height;
    });
  });
}
