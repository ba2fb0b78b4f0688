import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Runs a program with its output shown, and throws if it fails. */
export function run(program: string, args: string[], env: NodeJS.ProcessEnv = process.env): void {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", env });
  if (status !== 0) throw new Error(error?.message ?? `${program} failed.`);
}

/** What a program printed, or nothing if it could not run. */
export function output(program: string, args: string[], env: NodeJS.ProcessEnv = process.env): string {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8", env });
  return status === 0 ? stdout.trim() : "";
}

export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
