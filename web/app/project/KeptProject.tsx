import type { JSX } from "preact";
import { Task } from "../task.ts";
import { TaskStatus } from "../ui/TaskStatus.tsx";
import { eraseKept, kept } from "./kept.ts";
import { openProject } from "./status.ts";
import { markUnsaved } from "./unsaved.ts";

const erasing = new Task<void>();

function erase(): void {
  // It may have been the only copy of the open work.
  markUnsaved();
  void erasing.run(eraseKept);
}

/** Nothing, unless the user asked this browser to keep a project. */
export function KeptProject({ canOpen }: { canOpen?: boolean }): JSX.Element | null {
  if (!kept.value) return null;
  const { title, savedAt, data } = kept.value;
  return (
    <section class="card row spread kept-project" aria-label="Kept in this browser">
      <div>
        <h3>{title}</h3>
        <p class="caption">
          Kept in this browser on {savedAt.toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" })}
        </p>
      </div>
      <div class="row">
        {canOpen && (
          <button
            type="button"
            class="primary"
            onClick={() => openProject({ name: "The kept project", data })}
          >
            Continue
          </button>
        )}
        <button type="button" onClick={erase}>
          Erase from this browser
        </button>
      </div>
      {erasing.error.value && <TaskStatus task={erasing} />}
    </section>
  );
}
