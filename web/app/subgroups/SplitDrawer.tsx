import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Subgroups } from "../../engine/subgroups/results.ts";
import { SplitPanel } from "../explain/SplitPanel.tsx";
import { ErrorBoundary } from "../ui/ErrorBoundary.tsx";
import { explaining, selected } from "./display.ts";

/** Holds the split's panel at the foot of the window, so that the tree stays in view above it. */
export function SplitDrawer({ result }: { result: Subgroups }): JSX.Element | null {
  const [tall, setTall] = useState(false);
  const split = result.splits.find(({ name }) => name === selected.value?.split);
  if (!split || !explaining.value) return null;
  const close = (): void => void (explaining.value = false);
  return (
    <div
      class={tall ? "split-drawer tall" : "split-drawer"}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <button type="button" class="split-drawer-handle" onClick={() => setTall(!tall)}>
        {tall ? "▾ Shrink" : "▴ Enlarge"}
      </button>
      <div class="split-drawer-contents">
        <ErrorBoundary>
          <SplitPanel result={result} split={split} outcome={selected.value?.outcome} onClose={close} />
        </ErrorBoundary>
      </div>
    </div>
  );
}
