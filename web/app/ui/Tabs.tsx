import type { JSX } from "preact";
import type { Choice } from "./fields.tsx";
import "./Tabs.css";

interface TabsProps<Value extends string> {
  /** Names the set for screen readers. */
  label: string;
  tabs: readonly Choice<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

const arrowSteps: Record<string, number | undefined> = { ArrowLeft: -1, ArrowRight: 1 };

/** The row of tabs alone: the caller shows what `value` stands for. */
export function Tabs<Value extends string>({ label, tabs, value, onChange }: TabsProps<Value>): JSX.Element {
  function followArrow(event: KeyboardEvent): void {
    const step = arrowSteps[event.key];
    if (!step) return;
    const buttons = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("button:enabled")];
    const next = buttons.at((buttons.indexOf(event.target as HTMLElement) + step) % buttons.length);
    next?.focus();
    next?.click();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={followArrow}>
      {tabs.map((tab) => (
        <button
          key={tab.value}
          type="button"
          role="tab"
          aria-selected={tab.value === value}
          tabIndex={tab.value === value ? 0 : -1}
          disabled={tab.disabled}
          onClick={() => onChange(tab.value)}
        >
          {tab.label}
        </button>
      ))}
    </div>
  );
}
