// Timing and reporting. Only ratios within one run mean anything: machines differ.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The fastest of several runs, in seconds, and the last one's result. */
export async function time<T>(
  runs: number,
  work: () => T | Promise<T>,
): Promise<{ seconds: number; result: T }> {
  let seconds = Infinity;
  let result!: T;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    result = await work();
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  return { seconds, result };
}

export const scratch = mkdtempSync(join(tmpdir(), "cohortree-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Writes doubles for R's `readBin`, and returns the path. */
export function writeDoubles(name: string, values: Float64Array): string {
  writeFileSync(join(scratch, name), values);
  return join(scratch, name);
}

/** Runs a script of this folder on one thread and parses the JSON it prints; undefined if there is no R. */
export function runR<T>(script: string, ...args: (string | number)[]): T | undefined {
  const { error, status, stdout, stderr } = spawnSync(
    "Rscript",
    [`tests/bench/${script}`, ...args.map(String)],
    {
      encoding: "utf8",
      maxBuffer: 1 << 28,
      env: { ...process.env, OPENBLAS_NUM_THREADS: "1", OMP_NUM_THREADS: "1" },
    },
  );
  if (error) return undefined;
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout) as T;
}

/** One line of the report. A `value` of NaN means that the peer is not installed. */
export function report(
  what: string,
  value: number,
  unit: string,
  target?: { atLeast?: number; atMost?: number },
): void {
  const { atLeast = -Infinity, atMost = Infinity } = target ?? {};
  const goal = Number.isFinite(atLeast) ? `≥ ${atLeast}` : `≤ ${atMost}`;
  const verdict = target ? `target ${goal}: ${value >= atLeast && value <= atMost ? "met" : "MISSED"}` : "";
  const shown = Number.isNaN(value)
    ? "not measured"
    : `${Number(value.toPrecision(3))} ${unit}`.padEnd(16) + verdict;
  console.log(`  ${what.padEnd(62)} ${shown}`.trimEnd());
}
