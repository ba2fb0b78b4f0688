export { findDifferences, type Differences } from "./differences.ts";
export { makeProject, readProject, writeProject } from "./project.ts";
export type { Project, ProjectFile, SavedRun } from "./schema.ts";
export type { Work } from "./work.ts";
