// Files on disk as the reader's sources.
import { openAsBlob } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import type { Source } from "../io/read/source.ts";

async function openPath(path: string): Promise<Blob> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new Error(`There is no file ${path}.`);
  if (found.isDirectory()) throw new Error(`${path} is a folder. Name the files in it.`);
  // A pipe can be read only once.
  return found.isFile() ? openAsBlob(path) : new Blob([await readFile(path)]);
}

export interface PathSource extends Source {
  path: string;
}

/** A file given twice is opened once. Each is named without its folder, unless two would share that name. */
export async function openPaths(files: { path: string; holds?: Source["holds"] }[]): Promise<PathSource[]> {
  const distinct = files.filter(
    ({ path }, i) => files.findIndex((other) => resolve(other.path) === resolve(path)) === i,
  );
  const isShared = (path: string): boolean =>
    distinct.filter((other) => basename(other.path) === basename(path)).length > 1;
  return Promise.all(
    distinct.map(async ({ path, holds }) => ({
      path,
      holds,
      name: isShared(path) ? path : basename(path),
      data: await openPath(path),
    })),
  );
}
