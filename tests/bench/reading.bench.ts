// Reading a numeric CSV: speed and peak memory. Set LARGE=1 to add the largest shapes that are promised.
import { execFileSync } from "node:child_process";
import { closeSync, openSync, readFileSync, rmSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { randomLcg, randomNormal } from "d3";
import Papa from "papaparse";
import { names } from "../support/simulate.ts";
import { report, scratch, time } from "./harness.ts";

interface Shape {
  samples: number;
  features: number;
  samplesIn: "rows" | "columns";
  digits: number;
}

const shapes: Shape[] = [
  { samples: 5000, features: 2000, samplesIn: "rows", digits: 8 },
  { samples: 500, features: 20_000, samplesIn: "columns", digits: 5 },
  { samples: 5000, features: 2000, samplesIn: "rows", digits: 17 },
];
if (process.env.LARGE) {
  shapes.push(
    { samples: 20_000, features: 1000, samplesIn: "rows", digits: 8 },
    { samples: 1000, features: 60_000, samplesIn: "columns", digits: 6 },
  );
}

/** Returns the last value written. */
function writeCsv(path: string, { samples, features, samplesIn, digits }: Shape): number {
  const normal = randomNormal.source(randomLcg(1))(0, 3);
  const [ids, genes] = [names("sample", samples), names("gene", features)];
  const [down, across] = samplesIn === "rows" ? [ids, genes] : [genes, ids];
  // Each row is a window on one pool of numbers, since formatting them all would take longer than the reading.
  const pool = Array.from({ length: 200_000 }, () => normal().toPrecision(digits));
  const file = openSync(path, "w");
  writeSync(file, `id,${across.join()}\n`);
  let cells: string[] = [];
  for (const [row, name] of down.entries()) {
    const from = (row * 7919) % (pool.length - across.length);
    cells = pool.slice(from, from + across.length);
    writeSync(file, `${name},${cells.join()}\n`);
  }
  closeSync(file);
  return Number(cells.at(-1));
}

for (const [index, shape] of shapes.entries()) {
  const path = join(scratch, "omics.csv");
  const last = writeCsv(path, shape);
  const megabytes = statSync(path).size / 1e6;
  const child = ["--import", "tsx", "tests/bench/reading-child.ts", path];
  const runs = [1, 2, 3].map(() => JSON.parse(execFileSync(process.execPath, child, { encoding: "utf8" })));
  const [run] = runs.sort((a, b) => a.seconds - b.seconds);
  if (run.count !== shape.samples * shape.features || run.last !== last)
    throw new Error("The file was misread.");

  const what = `${shape.samples} × ${shape.features} in ${shape.samplesIn}, ${shape.digits} digits`;
  report(`${what}: speed`, megabytes / run.seconds, "MB/s", { atLeast: 100 });
  report(`${what}: by CPU time`, megabytes / run.cpuSeconds, "MB/s");
  report(`${what}: peak memory`, run.peakBytes / (8 * run.count), "× matrix", { atMost: 3 });
  if (index === 0) {
    const rows: Float64Array[] = [];
    const convert = ({ data }: { data: string[] }) => void rows.push(new Float64Array(data.map(Number)));
    const peer = await time(1, () => Papa.parse(readFileSync(path, "utf8"), { step: convert }));
    report(`${what}: against Papa Parse`, peer.seconds / run.seconds, "×", { atLeast: 2 });
  }
  rmSync(path);
}
