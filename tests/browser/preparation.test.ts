import { afterAll, beforeAll, expect, test } from "vitest";
import { workspace } from "../support/cli.ts";
import { cohortFiles } from "../support/files.ts";
import { simulateCohort } from "../support/simulate.ts";
import { startApp, type App } from "./app.ts";

let app: App;
beforeAll(async () => {
  app = await startApp();
});
afterAll(() => app.close());

test("raw counts are pointed out above the tree, and prepared in one click", async () => {
  const cohort = simulateCohort({ samples: 60, features: 60 });
  const [layer] = cohort.layers;
  layer.values = layer.values.map((value, i) => Math.floor(2 ** (value + (i % 12))));
  const folder = workspace(cohortFiles(cohort));
  const page = await app.open();
  await page.setInputFiles("input[type=file]", ["omics.csv", "clinical.csv"].map(folder.path));
  await page.locator(".subgroup-figure").waitFor();
  await page.getByRole("button", { name: "Take log2 of counts per million" }).click();
  await page.getByText("took log2(x + 1) of every value").waitFor({ state: "attached" });

  await page.getByRole("tab", { name: "Data" }).click();
  const panel = page.getByRole("region", { name: "Preparation" });
  await panel.locator(".dots").waitFor();
  expect(await panel.getByLabel("Counts per million").isChecked()).toBe(true);
  expect(await panel.textContent()).not.toContain("looks like");

  await panel.getByLabel("Keep samples by").selectOption({ label: "disease" });
  await panel.getByLabel("no", { exact: true }).uncheck();
  const ill = cohort.outcomes.find(({ name }) => name === "disease")!.values.filter(Boolean).length;
  await panel.getByText(`Kept ${ill} of 60 samples, where disease is yes.`).waitFor();

  await panel.getByRole("button", { name: "Use values as given" }).click();
  await panel.getByText("looks like raw counts").waitFor();
  expect(page.errors).toEqual([]);
});
