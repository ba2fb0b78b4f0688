import type { JSX } from "preact";
import type { FoundFile } from "../../io/project/reopen.ts";
import { sourceOf } from "../data/reader.ts";
import { FileButton } from "../ui/FileButton.tsx";
import { TaskStatus } from "../ui/TaskStatus.tsx";
import { Dialog } from "./Dialog.tsx";
import { opening, takeForProject, waiting } from "./status.ts";

function standing({ data, differs }: FoundFile): JSX.Element {
  if (differs) return <span class="project-differs">Differs from the saved one</span>;
  return data ? <span class="project-found">Found</span> : <span>Needed</span>;
}

function cancel(): void {
  opening.reset();
  waiting.value = undefined;
}

export function MissingFiles(): JSX.Element | null {
  if (!waiting.value) return null;
  const { name, project, files } = waiting.value;
  const useAnyway = (): void =>
    void opening.run(async (controls) => (await import("./open.ts")).finish(project, files, controls));
  const hasAll = files.every(({ data }) => data);
  return (
    <Dialog heading="This project needs its files" onClose={cancel}>
      <p>
        {name} was saved without its data. Drop or choose these files; a renamed one is known by its contents.
      </p>
      <table class="plain">
        <tbody>
          {files.map((file, i) => (
            <tr key={i}>
              <th scope="row">{file.name + (file.second ? " (second cohort)" : "")}</th>
              <td>{standing(file)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {hasAll && (
        <p class="caption">
          If the values differ, the settings are applied to them and the saved results are left out.
        </p>
      )}
      <TaskStatus task={opening} label="Checking the files" />
      <div class="row">
        <FileButton multiple primary onChoose={(chosen) => takeForProject(chosen.map(sourceOf))}>
          Choose the files
        </FileButton>
        {hasAll && (
          <button type="button" onClick={useAnyway}>
            Use these files anyway
          </button>
        )}
        <button type="button" class="project-cancel" onClick={cancel}>
          Cancel
        </button>
      </div>
    </Dialog>
  );
}
