import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { hideTooltip } from "../../figures/common/tooltip.ts";

interface FigureProps {
  /** Draws into an empty element, and may return how to undo anything that it did outside it. */
  draw: (parent: HTMLElement, width: number) => unknown;
  /** It is drawn again when one of these, or its width, changes. */
  inputs: unknown[];
  /** Names the figure for screen readers. */
  label: string;
  class?: string;
}

export function Figure({ draw, inputs, label, class: className }: FigureProps): JSX.Element {
  const element = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const parent = element.current!;
    const measure = (): void => setWidth(parent.clientWidth);
    const observer = new ResizeObserver(measure);
    observer.observe(parent);
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return undefined;
    const parent = element.current!;
    // Holding the height keeps the page from scrolling while the figure is empty.
    parent.style.minHeight = `${parent.offsetHeight}px`;
    parent.replaceChildren();
    const undo = draw(parent, width);
    parent.style.minHeight = "";
    return () => {
      // A mark that is removed under the pointer never hears it leave.
      if (parent.matches(":hover") || !parent.isConnected) hideTooltip(document);
      if (typeof undo === "function") (undo as () => void)();
    };
  }, [width, ...inputs]);

  // Containment lets the element shrink below what was last drawn in it.
  const style = { position: "relative", width: "100%", contain: "inline-size" };
  return <figure ref={element} class={className} aria-label={label} style={style} />;
}
