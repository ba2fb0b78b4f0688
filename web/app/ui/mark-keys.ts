// The marks of a figure are one stop for Tab, and the arrow keys move among them.

const moves: Record<string, ["x" | "y", number] | undefined> = {
  ArrowLeft: ["x", -1],
  ArrowRight: ["x", 1],
  ArrowUp: ["y", -1],
  ArrowDown: ["y", 1],
  Home: ["x", -Infinity],
  End: ["x", Infinity],
};

function middleOf(mark: Element): { x: number; y: number } {
  const { x, y, width, height } = mark.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function passOver(marks: SVGElement[]): void {
  const stops = marks.filter(({ tabIndex }) => tabIndex === 0);
  for (const mark of stops) mark.tabIndex = -1;
  // By then the browser has moved the focus.
  setTimeout(() => stops.forEach((mark) => (mark.tabIndex = 0)));
}

/** Steps through the marks in their order across or down, so that either pair of arrows reaches them all. */
export function moveAmongMarks(event: KeyboardEvent): void {
  const marks = [...(event.currentTarget as Element).querySelectorAll<SVGElement>("svg [tabindex]")];
  const current = event.target as SVGElement;
  if (!marks.includes(current)) return;
  if (event.key === "Tab") return passOver(marks);
  const move = moves[event.key];
  if (!move || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const [axis, step] = move;
  const ordered = marks.map((mark) => ({ mark, at: middleOf(mark)[axis] })).sort((a, b) => a.at - b.at);
  const next = ordered.findIndex(({ mark }) => mark === current) + step;
  ordered[Math.max(0, Math.min(ordered.length - 1, next))].mark.focus();
}
