import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startApp, type App } from "./app.ts";

let app: App;
beforeAll(async () => {
  app = await startApp();
});
afterAll(() => app.close());

const takeawayOf = (page: Page, wanted: RegExp) =>
  page.locator(".lesson-takeaway[aria-busy=false]").filter({ hasText: wanted }).waitFor();
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const showTab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true }).click();

async function isSpotlit(page: Page, selector: string) {
  const [spot, box] = await Promise.all(
    [".tour-spot", selector].map((one) => page.locator(one).first().boundingBox()),
  );
  if (!spot || !box) return false;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const isOnScreen = y > 0 && y < page.viewportSize()!.height;
  return isOnScreen && x > spot.x && x < spot.x + spot.width && y > spot.y && y < spot.y + spot.height;
}

test("every lesson opens from its link without a cohort, and answers its controls", async () => {
  const page = await app.open({ width: 1024, height: 768 });
  const follow = (name: string) => page.goto(`${app.address}#view=learn&lesson=${name}`);

  await page.goto("about:blank");
  await follow("linkage");
  await takeawayOf(page, /Ward linkage puts 3\d of 60/);
  await field(page, "Linkage").selectOption("single");
  await takeawayOf(page, /Single linkage puts 60 of 60/);

  await follow("tree");
  await takeawayOf(page, /^Merge 5 joins/);
  await field(page, "Merges").press("End");
  await takeawayOf(page, /the tree is whole/);

  await follow("testing");
  await takeawayOf(page, /^With no correction.*and 9\d of 100/);
  await field(page, "Correction").selectOption("pStudy");
  await takeawayOf(page, /^Corrected for splits and outcomes.*and \d of 100/);

  await follow("stability");
  await takeawayOf(page, /pure noise/);
  for (const separation of ["2", "4", "6", "8"]) await field(page, "Separation").fill(separation);
  await takeawayOf(page, /80 of 80.*reliably/);

  await follow("batch");
  await takeawayOf(page, /Diagnosis is a finding/);
  await field(page, "Adjust the tests for batch").check();
  await takeawayOf(page, /not a finding/);

  await follow("pareto");
  await takeawayOf(page, /choose .*k = 2/);
  expect(await page.locator(".labels text[font-weight]").textContent()).toContain("k = 2");
  await field(page, "Weight on agreement").press("End");
  await takeawayOf(page, /choose .*k = 4/);
  await page.getByRole("button", { name: "PCA 2, k-means, k = 6" }).click();
  await takeawayOf(page, /k = 6 is behind the front/);
  expect(await page.getByText("Simulated data.").count()).toBe(1);
  expect(await page.getByRole("link", { name: /lesson=/ }).getAttribute("href")).toBe(page.url());

  await follow("unknown");
  await page.getByText('There is no lesson called "unknown"').waitFor();
  expect(page.errors).toEqual([]);
});

test("the tour is offered, goes by keyboard, stores nothing, and like the lessons spares open work", async () => {
  const page = await app.open({ width: 1024, height: 768 });
  const tour = page.getByRole("dialog", { name: "Tour" });
  const offer = page.getByRole("button", { name: "Take a short tour" });
  await offer.waitFor();
  expect(await tour.count()).toBe(0);
  await offer.press("Enter");
  for (const [text, target] of [
    [/128 leaves/, ".split"],
    [/Lineage differs/, ".split.finding"],
    [/Each strip/, ".track-name"],
    [/the least stable/],
    [/as numbers/, "section[aria-label=Associations] h3"],
    [/one opinion/, "role=tab[name='Compare']"],
  ] as const) {
    await tour.getByText(text).waitFor();
    if (target) await expect.poll(() => isSpotlit(page, target), { timeout: 20_000 }).toBe(true);
    await page.keyboard.press("Enter");
  }
  await tour.waitFor({ state: "detached" });

  const headline = await page.locator(".headline").textContent();
  await showTab(page, "Learn");
  await takeawayOf(page, /^Merge/);
  await showTab(page, "Subgroups");
  expect(await page.locator(".headline").textContent()).toBe(headline);

  await field(page, "Linkage").selectOption("average");
  await showTab(page, "Learn");
  await page.getByRole("button", { name: "Take a tour" }).click();
  await page.getByRole("button", { name: "Discard" }).waitFor();
  await page.keyboard.press("Escape");
  await showTab(page, "Subgroups");
  expect([await field(page, "Linkage").inputValue(), await tour.count()]).toEqual(["average", 0]);

  await showTab(page, "Learn");
  await page.getByRole("button", { name: "Take a tour" }).click();
  await page.getByRole("button", { name: "Discard" }).click();
  await tour.getByText("1 of 6").waitFor();
  await page.keyboard.press("Escape");
  await tour.waitFor({ state: "detached" });
  expect(await page.evaluate(() => [localStorage.length, document.cookie, location.hash])).toEqual([
    0,
    "",
    "",
  ]);
  expect(page.errors).toEqual([]);
});
