import type { ComponentChildren, JSX } from "preact";
import { toCsv, type Table } from "../../io/write/csv.ts";

/** A label as the name of a file, without its extension. */
export function fileStem(label: string): string {
  return (
    label
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 80) ?? "cohortree"
  );
}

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
  /** Looks like a footnote. */
  quiet?: boolean;
  children: ComponentChildren;
}

export function DownloadButton({
  file,
  content,
  disabled,
  quiet,
  children,
}: DownloadButtonProps): JSX.Element {
  function save(): void {
    const made = content();
    saveFile(file, new Blob([typeof made === "string" ? made : toCsv(made)]));
  }
  return (
    <button
      type="button"
      class={quiet ? "quiet" : undefined}
      disabled={disabled}
      title={`Save ${file}`}
      onClick={save}
    >
      <span aria-hidden>↓ </span>
      {children}
    </button>
  );
}
