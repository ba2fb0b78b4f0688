import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parseCsv, workspace } from "../support/cli.ts";
import { startApp, type App } from "./app.ts";

const path = (name: string) => `${process.cwd()}/public/examples/pathways/${name}`;

let app: App;
beforeAll(async () => void (app = await startApp()));
afterAll(() => app.close());

const figure = (page: Page) => page.locator(".figure-card[aria-busy=false]");
const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true }).click();
const box = (page: Page, name: string) => page.getByRole("checkbox", { name, exact: true });

test("the example opens on pathway scores, which explain its splits and equal the command's", async () => {
  const page = await app.open();
  await page.click("[data-example=pathways]");
  await figure(page).getByText("Interferon response").waitFor();
  await page.getByPlaceholder("Find a sample or feature").fill("hypox");
  await page.keyboard.press("Enter");
  await page.getByText("The track of Hypoxia shows its z-scores").waitFor();
  await page.locator('.split[data-split="2vs3"]').click();
  await tab(page, "Drivers");
  await page.getByText("p-values would be circular").waitFor();
  expect(await page.getByLabel("Layer").locator("option").allTextContents()).toEqual([
    "RWR-FGSEA of expression",
    "expression",
  ]);

  await page.getByLabel("Pathway scores", { exact: true }).selectOption({ label: "GSVA" });
  await figure(page).getByText("GSVA of expression").waitFor();
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Pathway scores" }).click();
  const { run, csv } = workspace();
  run(
    "pathways",
    "--data",
    path("expression.csv"),
    "--gene-sets",
    path("pathways.gmt"),
    "--method",
    "gsva",
    "--out",
    ".",
  );
  expect(parseCsv(readFileSync(await (await saved).path(), "utf8"))).toEqual(csv("pathways.csv"));

  await tab(page, "Data");
  await page.getByRole("button", { name: "Remove pathways.gmt" }).click();
  await page.getByText("Add gene sets, as a GMT file").waitFor();
  await tab(page, "Subgroups");
  await figure(page).getByText("600 features").waitFor();
  expect(page.errors).toEqual([]);
});

test("dropped files are matched, and a compared score opens as its tree", async () => {
  const page = await app.open();
  const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const choose = (...files: ReturnType<typeof file>[]) =>
    page.locator("input[type=file]").first().setInputFiles(files);
  const [expression, sets] = ["expression.csv", "pathways.gmt"].map((name) =>
    readFileSync(path(name), "utf8"),
  );
  await choose(file("expression.csv", expression), file("sets.gmt", sets.replaceAll("SIM", "ENSG00000000")));
  await page.getByText('"sets" seems to use Ensembl gene IDs').waitFor();
  const genes = [...new Set(sets.match(/SIM\d+/g))];
  await choose(
    file("map.csv", genes.map((gene) => `${gene.replace("SIM", "ENSG00000000")},${gene}`).join("\n")),
  );
  const measured = genes.filter((gene) => expression.includes(gene)).length;
  await page.getByRole("cell", { name: `${measured} of ${genes.length}` }).waitFor();

  await tab(page, "Compare");
  expect(await box(page, "RWR-FGSEA").count()).toBe(0);
  await box(page, "DiffRank").check();
  for (const name of ["PCA", "k-means", "Gaussian mixture"]) await box(page, name).uncheck();
  await page.getByRole("button", { name: "Run the comparison" }).click();
  await page.getByText("Change the settings to add").waitFor();
  await page.getByRole("row").filter({ hasText: "DiffRank" }).first().click();
  await page.getByRole("button", { name: "Open in Subgroups" }).click();
  await figure(page).getByText("DiffRank of expression").waitFor();
  expect(await box(page, "Grow the tree on them").isChecked()).toBe(true);
  expect(page.errors).toEqual([]);
});
