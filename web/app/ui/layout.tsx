import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import "./layout.css";

interface WorkbenchProps {
  settings: ComponentChildren;
  children: ComponentChildren;
}

/** Settings in a narrow column, beside the figures that they change. */
export function Workbench({ settings, children }: WorkbenchProps): JSX.Element {
  return (
    <div class="workbench">
      <aside class="workbench-settings" aria-label="Settings">
        {settings}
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
