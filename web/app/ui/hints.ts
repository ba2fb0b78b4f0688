// What a mouse shows by hovering, shown to a finger on a tap and to the keyboard on focus.
import { hideTooltip, showTooltip } from "../../figures/common/tooltip.ts";

function showTitle(event: Event): boolean {
  const holder = (event.target as Element).closest<HTMLElement>("[title]");
  if (!holder?.title) return false;
  const addsNothing = holder.title === holder.textContent && holder.scrollWidth <= holder.clientWidth;
  if (!addsNothing) showTooltip(event, { title: "", note: holder.title });
  return !addsNothing;
}

function hoverWhereTapped(tap: MouseEvent): void {
  const { clientX, clientY } = tap;
  const target = document.elementFromPoint(clientX, clientY);
  if (target?.closest("svg"))
    target.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, bubbles: true }));
  else if (target === tap.target && !target?.closest(":not(th) > button")) showTitle(tap);
}

export function offerHints(): void {
  const hide = (): void => hideTooltip(document);
  let isTouch = false;
  addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType !== "mouse";
    hide();
  });
  // Once the click's own effects are drawn.
  addEventListener("click", (event) => isTouch && setTimeout(() => hoverWhereTapped(event)), true);
  addEventListener("focusin", (event) => {
    const target = event.target as Element;
    if (target.matches(":focus-visible") && showTitle(event))
      target.addEventListener("blur", hide, { once: true });
  });
  addEventListener("keydown", hide, true);
}
