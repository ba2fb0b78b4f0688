import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { parseCsv } from "../support/cli.ts";
import { startApp } from "./app.ts";

const app = await startApp();
afterAll(() => app.close());

async function openBladder() {
  const page = await app.open();
  await page.click("[data-example=bladder]");
  await page.waitForSelector(".subgroup-figure");
  return page;
}

async function download(page: Page, button: string) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return parseCsv(await readFile(await file.path(), "utf8"));
}

test("the bladder example opens with its batch flagged, and the Data view measures it", async () => {
  const page = await openBladder();
  expect(await page.locator(".subgroup-figure").textContent()).toContain("Follows a batch variable");
  await page.click(".split:has(.follows-batch) >> nth=0");
  await page.getByRole("note").getByText("This split follows the batch variable Batch").waitFor();

  await page.getByRole("tab", { name: "Data" }).click();
  const panel = page.getByRole("region", { name: "Batch check" });
  await panel.getByText(/the DSC of Batch is 0.48.*But Batch explains 60% of PC/).waitFor();
  await panel.locator("figure[aria-label=UMAP] .dots").waitFor();
  expect(await panel.locator(".cell").count()).toBe(3 * 10);

  await page
    .getByRole("region", { name: "Preparation" })
    .getByLabel(/z-score/i)
    .check();
  await panel.getByLabel("Side by side with").selectOption({ label: "expression, as read" });
  await panel.getByRole("heading", { name: "UMAP: expression, as read" }).waitFor();
  const rows = (await download(page, "Measures")).filter(({ variable }) => variable === "Batch");
  expect(rows.map(({ matrix }) => matrix)).toEqual(["expression", "expression, as read"]);
  expect(rows[0].dsc).not.toBe(rows[1].dsc);

  await panel.getByRole("group", { name: "Batch variables" }).getByLabel("Batch").uncheck();
  await page.getByRole("tab", { name: "Subgroups" }).click();
  await page.getByText("3 outcomes tested").waitFor();
  expect(await page.locator(".follows-batch").count()).toBe(0);
  expect(page.errors).toEqual([]);
});

test("one control adds the module score to a comparison", async () => {
  const page = await openBladder();
  await page.getByRole("tab", { name: "Compare" }).click();
  await page.locator("summary", { hasText: "Module score" }).click();
  await page.getByLabel("Gene modules").selectOption({ label: "Detected in the data" });
  await page.getByText("a network of its 1,000 genes").waitFor();
  expect(await download(page, "Eigengenes")).toHaveLength(57);
  await page.locator("main button.primary").first().click();
  await page.locator("option", { hasText: "Module score" }).first().waitFor({ state: "attached" });
  expect(page.errors).toEqual([]);
});
