// The ways in for files: dropped anywhere on the page, pasted, or chosen.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { takeForProject } from "../project/status.ts";
import { view } from "../state.ts";
import { FileButton } from "../ui/FileButton.tsx";
import { addFiles, loaded } from "./loaded.ts";
import { sourceOf } from "./reader.ts";

const dragging = signal(false);

function take(files: FileList | File[] | undefined): void {
  const sources = [...(files ?? [])].map(sourceOf);
  if (sources.length > 0 && !takeForProject(sources)) void addFiles(sources);
}

function paste({ clipboardData, target }: ClipboardEvent): void {
  if (
    view.peek() !== "data" ||
    !clipboardData ||
    (target as Element).closest?.("input:not([type=file]), textarea")
  )
    return;
  const text = clipboardData.getData("text/plain");
  // A spreadsheet puts a picture of the copied cells beside their text.
  const hasOnlyPictures = [...clipboardData.files].every(({ type }) => type.startsWith("image/"));
  if (!hasOnlyPictures) return take(clipboardData.files);
  if (text.trim() === "") return;
  let number = 1;
  while (loaded.peek()?.files.some(({ name }) => name === `Pasted table ${number}`)) number++;
  void addFiles([{ name: `Pasted table ${number}`, data: new Blob([text]) }]);
}

/** In every view, since a file that the page does not take would replace it, and the data with it. */
export function listenForFiles(): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  const isForInput = ({ target }: DragEvent): boolean =>
    target instanceof HTMLInputElement && target.type === "file";
  addEventListener("dragover", (event) => {
    if (!hasFiles(event) || isForInput(event)) return;
    event.preventDefault();
    dragging.value = true;
  });
  addEventListener("dragleave", ({ relatedTarget }) => (dragging.value &&= relatedTarget !== null));
  addEventListener("drop", (event) => {
    dragging.value = false;
    if (!hasFiles(event) || isForInput(event) || event.defaultPrevented) return;
    event.preventDefault();
    take(event.dataTransfer?.files);
  });
  addEventListener("paste", paste);
}

export function FileDrop({ compact }: { compact?: boolean }): JSX.Element {
  return (
    <div
      class={`file-drop${compact ? " file-drop-compact" : ""}${dragging.value ? " file-drop-active" : ""}`}
    >
      <p class="file-drop-title">
        {compact ? "Drop or paste more files" : "Drop an omics table and a clinical table here"}
      </p>
      <FileButton multiple primary={!compact} onChoose={take}>
        Choose files
      </FileButton>
      {!compact && (
        <p class="caption">
          Or paste cells from a spreadsheet. Takes CSV, TSV, Excel, GCT, GEO, cBioPortal and MetaboAnalyst
          files, either way round and gzipped or not, ready trees or distances, and saved projects.
        </p>
      )}
    </div>
  );
}
