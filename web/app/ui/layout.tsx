import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import "./layout.css";

interface WorkbenchProps {
  settings: ComponentChildren;
  /** For settings that hold the view's main action, which must not fold away. */
  pinned?: boolean;
  children: ComponentChildren;
}

/** On a narrow screen they would push the figures out of sight. */
const settingsShown = signal(matchMedia("(width >= 900px)").matches);

/** Settings in a narrow column, beside the figures that they change. They fold away to give the figures room. */
export function Workbench({ settings, pinned, children }: WorkbenchProps): JSX.Element {
  const shown = pinned || settingsShown.value;
  return (
    <div class={shown ? "workbench" : "workbench folded"}>
      <aside class="workbench-settings" aria-label="Settings">
        <button
          type="button"
          class={shown ? "quiet" : undefined}
          hidden={pinned}
          aria-expanded={shown}
          onClick={() => (settingsShown.value = !shown)}
        >
          {shown ? "Hide settings" : "Show settings"}
        </button>
        <div hidden={!shown}>{settings}</div>
      </aside>
      <div class="workbench-results stack">{children}</div>
    </div>
  );
}

interface SectionProps {
  title: string;
  /** Whether it starts open. */
  open?: boolean;
  children: ComponentChildren;
}

/** A group of settings that folds away. */
export function Section({ title, open = false, children }: SectionProps): JSX.Element {
  const [isOpen, setOpen] = useState(open);
  return (
    <details class="section" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
