import { afterAll, expect, test } from "vitest";
import { startApp } from "./app.ts";

const app = await startApp();
afterAll(() => app.close());

test("the three-layer example fuses its layers, in the tree and in a comparison", async () => {
  const page = await app.open();
  await page.click("[data-example=three-layers]");
  const card = page.getByRole("region", { name: "Layers", exact: true });
  await card.getByText("methylation alone").waitFor();
  expect(await page.getByLabel("Combine by").inputValue()).toBe("snf");
  expect(await card.locator(".layer-tree").count()).toBe(4);
  // Each of the two splits below the root lies between subtypes that one layer cannot tell apart.
  const support = (await card.locator(".share text").allTextContents()).map((text) => parseInt(text));
  const ofSplit = (split: number) => [0, 1, 2].map((layer) => support[(layer * support.length) / 3 + split]);
  for (const split of [1, 2]) expect(ofSplit(split).filter((placed) => placed < 65)).toHaveLength(1);

  await page.getByLabel("Combine by").selectOption({ label: "MKKM-MR" });
  await page
    .getByRole("group", { name: "proteins" })
    .getByLabel("Kernel")
    .selectOption({ label: "Gaussian" });
  await card.getByRole("heading", { name: "Learned weights" }).waitFor();

  await page.getByRole("tab", { name: "Compare" }).click();
  await page.locator("button.primary").first().click();
  await page.getByRole("heading", { name: "24 pipelines" }).waitFor();
  await page.getByRole("row").filter({ hasText: "Joint factors 5" }).first().click();
  await page.getByRole("heading", { name: "Variance that each factor explains" }).waitFor();
  expect(page.errors).toEqual([]);
}, 120_000);
