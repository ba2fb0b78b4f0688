// Where the figure's parts lie. Zoom, threshold and selection change none of it.
import { max } from "d3";
import type { LayerHeatmap } from "../../engine/subgroups/results.ts";
import { countOf } from "../common/format.ts";
import { layOutLegend, legendLineHeight, type LegendItem, type LegendLayout } from "../common/legend.ts";
import { outcomeColours, type OutcomeColours } from "../common/outcome-colours.ts";
import { ink } from "../common/palette.ts";
import { textWidth } from "../common/text.ts";
import type { Track } from "./tracks.ts";

export interface Band {
  top: number;
  height: number;
}

export interface TrackBand extends Band {
  track: Track;
  colours: OutcomeColours;
  legend: LegendLayout;
}

export interface HeatmapBand extends Band {
  heatmap: LayerHeatmap;
}

export interface Frame {
  width: number;
  height: number;
  /** The sample axis runs for `plotWidth` from `plotLeft`. Names are to its left, and legends to its right. */
  plotLeft: number;
  plotWidth: number;
  legendLeft: number;
  legendWidth: number;
  tree: Band;
  tracks: TrackBand[];
  heatmaps: HeatmapBand[];
  /** Where the sample axis ends. */
  bottom: number;
  /** Legends too long to sit beside their tracks. */
  keys: { name: string; top: number; legend: LegendLayout }[];
}

const leastWidth = 600;
export const gutter = 10;
/** A heatmap with no more rows than this names each one. */
export const mostNamedFeatures = 30;
const featureRowHeight = 12;
const [treeHeight, trackGap, heatmapGap, mostLevels] = [360, 2, 10, 40];

const clamp = (value: number, least: number, most: number): number =>
  Math.round(Math.min(most, Math.max(least, value)));

const remark = (label: string): LegendItem => ({ label, colour: ink.muted, shape: "none" });

function abridged(items: LegendItem[]): LegendItem[] {
  if (items.length <= mostLevels) return items;
  return [...items.slice(0, mostLevels), remark(`and ${items.length - mostLevels} more: point at the track`)];
}

export function layOutFrame(available: number, tracks: Track[], heatmaps: LayerHeatmap[]): Frame {
  const width = Math.max(leastWidth, Math.floor(available));
  const namedFeatures = heatmaps.flatMap(({ features }) =>
    features.length <= mostNamedFeatures ? features : [],
  );
  const names = [...tracks.map(({ name }) => name), ...heatmaps.map(({ layer }) => layer), ...namedFeatures];
  const widestName = max(names, (name) => textWidth(name, { bold: true })) ?? 0;
  const plotLeft = clamp(widestName + gutter + 2, 64, 0.16 * width);
  const legendWidth = clamp(0.2 * width, 206, 280);
  const plotWidth = width - plotLeft - gutter - legendWidth;

  let y = treeHeight + trackGap;
  const take = (height: number, gap: number): Band => {
    y += height + gap;
    return { top: y - height, height };
  };

  const longLegends: { name: string; legend: LegendLayout }[] = [];
  const trackBands = tracks.map((track): TrackBand => {
    const colours = outcomeColours(track);
    let legend = layOutLegend(abridged(colours.legend), legendWidth);
    if (legend.height > 2 * legendLineHeight) {
      longLegends.push({
        name: track.name,
        legend: layOutLegend(abridged(colours.legend), width - plotLeft),
      });
      legend = layOutLegend(
        [remark(`${countOf(colours.legend.length, "level")}: key at the foot`)],
        legendWidth,
      );
    }
    return { track, colours, legend, ...take(Math.max(legendLineHeight, legend.height) - 1, trackGap) };
  });

  const tallest = heatmaps.length > 1 ? 160 : 240;
  const heatmapBands = heatmaps.map((heatmap): HeatmapBand => {
    const named = heatmap.features.length * featureRowHeight;
    return {
      heatmap,
      ...take(heatmap.features.length <= mostNamedFeatures ? Math.max(named, 64) : tallest, heatmapGap),
    };
  });

  const bottom = y;
  y += gutter;
  const keys = longLegends.map((key) => ({ ...key, top: take(key.legend.height, trackGap).top }));
  return {
    width,
    height: y + trackGap,
    plotLeft,
    plotWidth,
    legendLeft: width - legendWidth,
    legendWidth,
    tree: { top: 0, height: treeHeight },
    tracks: trackBands,
    heatmaps: heatmapBands,
    bottom,
    keys,
  };
}
