// Figures on a dark page. Style rules override their attributes on screen, so what is saved stays light.
// Only ink changes: a colour that stands for data is the same in both themes, on canvases too.
import { batchColour, categoryColours, evidenceColours, ink, treeInk } from "./palette.ts";
import { lab } from "d3";

const counterparts = [
  [ink.text, "var(--ink)"],
  [ink.muted, "var(--muted)"],
  [ink.faint, "#66727e"],
  [ink.grid, "#333d47"],
  [ink.paper, "var(--surface)"],
  [ink.accent, "#5fb4dd"],
  [evidenceColours.finding, "var(--finding)"],
  [evidenceColours.weak, "#b9758c"],
  [batchColour.text, batchColour.mark],
  [treeInk.branch, "#aab5c0"],
  [treeInk.weakWord, "#d0a3b2"],
  [treeInk.labelBorder, "#63404d"],
  [treeInk.gauge, "#d5dce3"],
  [treeInk.emptyGauge, "#46515c"],
];

export function darkFigureRules(): string {
  const recoloured = counterparts.flatMap(([light, dark]) =>
    ["fill", "stroke"].map((paint) => `[${paint}="${light}"] { ${paint}: ${dark} }`),
  );
  const darkest = categoryColours(12)
    .filter((colour) => lab(colour).l < 36)
    .flatMap((colour) => [`[fill="${colour}"]`, `[stroke="${colour}"]`]);
  return [
    ...recoloured,
    `${darkest.join()} { filter: drop-shadow(0 0 1px #fff) }`,
    ".dots path { stroke: #fff8 }",
  ].join("\n");
}
