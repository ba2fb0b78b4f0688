import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import Papa from "papaparse";
import { onTestFinished } from "vitest";

/** A folder that holds `files` until the test ends, in which the built command can be run. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "cohortree-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const text = (name: string) => readFileSync(join(folder, name), "utf8");
  return {
    path: (name: string) => join(folder, name),
    run: (...args: string[]) =>
      spawnSync(process.execPath, [resolve("dist/node/cli.js"), ...args], { cwd: folder, encoding: "utf8" }),
    text,
    csv: (name: string) => parseCsv(text(name)),
  };
}

export function parseCsv(text: string): Record<string, string>[] {
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
}
