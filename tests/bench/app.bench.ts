// The app in a real tab: downloads, time to a figure, the largest cohorts, cancelling, and memory over many runs.
import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { startApp } from "../browser/app.ts";
import { clinicalCsv } from "../support/files.ts";
import { simulateCohort } from "../support/simulate.ts";
import { report, scratch, time } from "./harness.ts";

const app = await startApp();
const gzipped = (paths: string[]) =>
  paths.reduce((total, path) => total + gzipSync(readFileSync(`dist/site/${path}`)).length, 0) / 1000;
const figure = (page: Page) =>
  page.locator(".figure-card[aria-busy=false] .subgroup-figure canvas").first().waitFor({ timeout: 600_000 });

function writeCohort(samples: number, features: number): string[] {
  const cohort = simulateCohort({ samples, features, groups: 5, separation: 0.3 });
  const [omics, clinical] = ["omics.csv", "clinical.csv"].map((name) => join(scratch, name));
  const [{ values, features: names }] = cohort.layers;
  writeFileSync(omics, `sample,${names.join()}\n`);
  cohort.samples.forEach((sample, i) => {
    const row = Int32Array.from(
      values.subarray(i * features, (i + 1) * features).map((value) => 100 * value),
    );
    appendFileSync(omics, `${sample},${Array.from(row, (value) => value / 100).join()}\n`);
  });
  writeFileSync(clinical, clinicalCsv(cohort));
  return [omics, clinical];
}

/** Returns a function that gives the longest main-thread task since it was last called, in milliseconds. */
async function watchTasks(page: Page): Promise<() => Promise<number>> {
  await page.evaluate(`window.longest = 0; new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longest = Math.max(longest, duration);
  }).observe({ type: "longtask" })`);
  return () => page.evaluate<number>("[longest, longest = 0][0]");
}

/** Of all the browser's pages and workers, in MB. */
function residentMemory(): number {
  const lines = execFileSync("ps", ["-eo", "rss,args"], { encoding: "utf8" }).split("\n");
  return lines
    .filter((line) => line.includes("--type=renderer"))
    .reduce((total, line) => total + parseInt(line) / 1000, 0);
}

{
  const page = await app.open();
  const first = [...readFileSync("dist/site/index.html", "utf8").matchAll(/"\.\/(assets\/[^"]+)"/g)].map(
    ([, path]) => path,
  );
  report("download before the first screen", gzipped(["index.html", ...first]), "KB", { atMost: 300 });
  const engine = readdirSync("dist/site/assets").filter((name) => /^(threads|engine-worker)-/.test(name));
  report("download of the engine", gzipped(engine.map((name) => `assets/${name}`)), "KB", { atMost: 1000 });
  // As long as it takes to read the first screen.
  await page.waitForTimeout(3000);
  const example = await time(1, () => page.click("[data-example=leukaemia]").then(() => figure(page)));
  report("example click to finished figure", example.seconds, "s", { atMost: 0.5 });
  await page.close();
}

{
  const page = await app.open();
  await page.setInputFiles("input[type=file]", writeCohort(2000, 200));
  await figure(page);
  const memory: number[] = [];
  for (let run = 0; run < 60; run++) {
    await page.getByLabel("Distance", { exact: true }).selectOption(run % 2 === 0 ? "pearson" : "euclidean");
    await figure(page);
    memory.push(residentMemory());
  }
  const lowest = (from: number) => Math.min(...memory.slice(from, from + 10));
  report("memory after fifty more analyses", lowest(50) / lowest(5), "× before", { atMost: 1.1 });
  await page.close();
}

for (const [samples, features] of [
  [5000, 1000],
  [20_000, 1000],
  [1000, 60_000],
]) {
  const size = `${samples} × ${features}`;
  const files = writeCohort(samples, features);
  const page = await app.open();
  const longestTask = await watchTasks(page);
  const { seconds } = await time(1, () =>
    page.setInputFiles("input[type=file]", files).then(() => figure(page)),
  );
  report(`${size}: dropped files to figure`, seconds, "s");
  report(`${size}: the browser's memory`, residentMemory(), "MB");
  report(`${size}: longest main-thread task meanwhile`, await longestTask(), "ms");
  await page.locator(".subgroup-figure .split").first().hover();
  for (let step = 0; step < 3; step++) await page.getByRole("button", { name: "Zoom in" }).click();
  await page.getByLabel("Threshold", { exact: true }).fill("0.01");
  await page.keyboard.press("Enter");
  await page.waitForTimeout(500);
  report(
    `${size}: longest task over 50 ms in hover, zoom, threshold`,
    await longestTask(),
    "ms",
    samples === 5000 ? { atMost: 50 } : undefined,
  );
  await page.getByLabel("Distance", { exact: true }).selectOption("canberra");
  await page.waitForTimeout(500);
  const cancel = await time(1, async () => {
    await page.getByRole("button", { name: "Cancel" }).first().click();
    await page.getByRole("button", { name: "Run again" }).first().waitFor();
  });
  report(`${size}: cancelling`, cancel.seconds, "s", { atMost: 1 });
  await page.close();
}
await app.close();
