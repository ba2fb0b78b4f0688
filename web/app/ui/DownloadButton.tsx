import type { ComponentChildren, JSX } from "preact";
import { toCsv, type Table } from "../../io/write/csv.ts";

export function saveFile(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

interface DownloadButtonProps {
  /** With its extension. */
  file: string;
  /** Called on the click. A table is saved as CSV, and text as it is. */
  content: () => Table | string;
  disabled?: boolean;
  children: ComponentChildren;
}

export function DownloadButton({ file, content, disabled, children }: DownloadButtonProps): JSX.Element {
  function save(): void {
    const made = content();
    saveFile(file, new Blob([typeof made === "string" ? made : toCsv(made)]));
  }
  return (
    <button type="button" disabled={disabled} title={`Save ${file}`} onClick={save}>
      <span aria-hidden>↓ </span>
      {children}
    </button>
  );
}
