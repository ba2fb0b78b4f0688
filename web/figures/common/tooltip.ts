import { select, type BaseType, type Selection } from "d3";
import { ink } from "./palette.ts";
import { fontFamily } from "./text.ts";

export interface TooltipContent {
  title: string;
  /** Names and their values. */
  rows?: [string, string][];
  note?: string;
}

const id = "figure-tooltip";
const offset = 14;
const muted = `var(--muted, ${ink.muted})`;
const look = `position: fixed; top: 0; left: 0; z-index: 100; pointer-events: none; max-width: 360px;
  padding: 6px 9px; border: 1px solid var(--line-strong, ${ink.faint}); border-radius: 5px; 
  background: var(--surface, ${ink.paper});
  box-shadow: 0 2px 10px #0002; color: var(--ink, ${ink.text});
  font: 12px/1.45 ${fontFamily}; overflow-wrap: anywhere`;

export function hideTooltip(page: Document): void {
  page.getElementById(id)?.remove();
}

/** Shows the page's one tooltip beside the pointer, or beside the element that took the focus. */
export function showTooltip(event: Event, { title, rows = [], note }: TooltipContent): void {
  const target = event.target as Element;
  const page = target.ownerDocument;
  hideTooltip(page);
  const box = select(target.closest("dialog") ?? page.body)
    .append("div")
    .attr("id", id)
    .attr("role", "tooltip")
    .attr("style", look);
  box.append("strong").text(title);
  for (const [name, value] of rows) {
    const row = box.append("div").attr("style", "display: flex; justify-content: space-between; gap: 14px");
    row.append("span").style("color", muted).text(name);
    row.append("span").style("text-align", "right").text(value);
  }
  if (note) box.append("div").style("color", muted).text(note);

  const { left, top, bottom } = target.getBoundingClientRect();
  const [x, y] =
    "clientX" in event
      ? [(event as MouseEvent).x, (event as MouseEvent).y]
      : [left, Math.min(bottom, top + 24)];
  const { width, height } = box.node()!.getBoundingClientRect();
  const { clientWidth, clientHeight } = page.documentElement;
  const beside = (at: number, length: number, room: number): number =>
    at + offset + length <= room ? at + offset : Math.max(0, at - offset - length);
  box.style(
    "transform",
    `translate(${beside(x, width, clientWidth)}px, ${beside(y, height, clientHeight)}px)`,
  );
}

/** Gives each element of a selection a tooltip, on hover and, if it already has a `tabindex`, on focus. */
export function addTooltip<Mark extends Element, Datum, Parent extends BaseType, ParentDatum>(
  marks: Selection<Mark, Datum, Parent, ParentDatum>,
  content: (datum: Datum) => TooltipContent,
): void {
  const show = (event: Event, datum: Datum): void => showTooltip(event, content(datum));
  const hide = (event: Event): void => hideTooltip((event.target as Element).ownerDocument);
  marks.on("pointermove.tooltip", show).on("pointerleave.tooltip", hide);
  // In SVG, merely listening for the focus makes an element a tab stop.
  marks.filter("[tabindex]").on("focus.tooltip", show).on("blur.tooltip", hide);
}
