// What the page shows of saving and opening. The code that does either is fetched when it is needed.
import { signal } from "@preact/signals";
import { WorkerClient } from "../../engine/worker/client.ts";
import { isProjectName } from "../../io/project/name.ts";
import type { FoundFile } from "../../io/project/reopen.ts";
import type { Project } from "../../io/project/schema.ts";
import type { Source } from "../../io/read/source.ts";
import { Task } from "../task.ts";
import type { ProjectCalls } from "./project-worker.ts";

export const projects = new WorkerClient<ProjectCalls>(
  () => new Worker(new URL("./project-worker.ts", import.meta.url), { type: "module" }),
);

export const opening = new Task<void>();
export const saving = new Task<void>();

/** Names the project and its report. */
export const title = signal("");

/** What the user should know about the project just saved or opened. */
export const remarks = signal<string[]>([]);

/** A project that lacks some of its files. The open work stays until they are all there. */
export const waiting = signal<{ name: string; project: Project; files: FoundFile[] } | undefined>(undefined);

/** `offered` may be the files of a project that was saved without them. */
export function openProject(source: Source, offered: Source[] = []): void {
  void opening.run(async (controls) => (await import("./open.ts")).open(source, offered, controls));
}

/** Takes the files if one is a project, or a project is waiting for its data. */
export function takeForProject(sources: Source[]): boolean {
  const project = sources.find(({ name }) => isProjectName(name));
  const others = sources.filter(({ name }) => !isProjectName(name));
  if (project) openProject(project, others);
  else if (waiting.peek())
    void opening.run(async (controls) => (await import("./open.ts")).offer(others, controls));
  else return false;
  return true;
}
