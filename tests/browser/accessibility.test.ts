import axe from "axe-core";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startApp, type App } from "./app.ts";

let app: App;
beforeAll(async () => void (app = await startApp()));
afterAll(() => app.close());

/** 1024 × 768 at 150%, which is narrower than a tablet too. */
const zoomedProjector = { width: 683, height: 512 };

const button = (page: Page, name: string) => page.getByRole("button", { name }).first();
const showTab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true }).click();
const settled = (page: Page) =>
  expect.poll(() => page.locator(".task-status, [aria-busy=true]").count(), { timeout: 40_000 }).toBe(0);

async function open(example?: string, view = "subgroups") {
  const page = await app.open(zoomedProjector);
  onTestFinished(() => page.close());
  await page.evaluate(axe.source);
  if (!example) return page;
  await page.goto(`${app.address}#example=${example}&view=${view}`);
  await page.locator(".figure svg").first().waitFor();
  return page;
}

function seriousFindings(page: Page, runOnly?: string[]) {
  return page.evaluate(async (runOnly) => {
    const inPage = (window as unknown as { axe: typeof axe }).axe;
    // Figures' text is judged by eye: axe cannot tell what lies behind it, and is slow to find that out.
    const context = runOnly ? { exclude: [["svg"]] } : document;
    const options = runOnly ? { runOnly } : { rules: { "color-contrast": { enabled: false } } };
    const { violations } = await inPage.run(context, { ...options, resultTypes: ["violations"] });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
  }, runOnly);
}

/** With every section unfolded: no serious finding in either theme, help on every field, and no sideways scroll. */
async function audit(page: Page, name: string) {
  await settled(page);
  await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
  await settled(page);
  const problems = await seriousFindings(page);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    problems.push(...(await seriousFindings(page, ["color-contrast"])));
  }
  const { unexplained, overflow } = await page.evaluate(() => ({
    unexplained: [...document.querySelectorAll(".field")]
      .filter((field) => !field.querySelector(".field-help")?.textContent)
      .map((field) => `no help: ${field.firstElementChild!.textContent}`),
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
  }));
  expect.soft([...problems, ...unexplained], name).toEqual([]);
  expect.soft(overflow, name).toBeLessThanOrEqual(0);
}

test("the first screen and the lessons are accessible", async () => {
  const page = await open();
  await audit(page, "first screen");
  await showTab(page, "Learn");
  const lessons = page.getByRole("tablist", { name: "Lessons" }).getByRole("tab");
  await lessons.first().waitFor();
  for (const lesson of await lessons.all()) {
    await lesson.click();
    await audit(page, await lesson.innerText());
  }
  await button(page, "Take a tour").click();
  await page.locator(".tour-spot").waitFor();
  await audit(page, "tour");
});

test("the tree, a split's panel, the dialogs and the report are accessible", async () => {
  const page = await open("bladder");
  await page.locator(".split").first().press("Enter");
  for (const tab of ["Outcomes", "Effects", "Drivers", "Baseline table"]) {
    await page.getByRole("tab", { name: tab, exact: true }).press("Enter");
    await audit(page, tab);
  }
  await page.keyboard.press("Escape");
  await button(page, "Data and export").click();
  await page.getByRole("dialog").waitFor();
  await audit(page, "export");
  await page.keyboard.press("Escape");
  await showTab(page, "Report");
  await button(page, "Save the report").waitFor();
  await audit(page, "Report");
  await button(page, "Save project").click();
  await page.getByRole("dialog").waitFor();
  await audit(page, "saving a project");
});

test.each(["pathways", "three-layers"])(
  "the data and settings of the %s example are accessible",
  async (example) => {
    const page = await open(example);
    await button(page, "Show settings").click();
    await audit(page, "Subgroups");
    await showTab(page, "Data");
    await page.locator(".figure svg").first().waitFor();
    await audit(page, "Data");
  },
);

test("a comparison is accessible, and the arrows reach every pipeline", async () => {
  const page = await open("leukaemia");
  await showTab(page, "Compare");
  await button(page, "Run the comparison").click();
  await button(page, "Add to the comparison").waitFor();
  await settled(page);

  const marks = page.locator(".pipelines > *");
  await marks.last().press("Home");
  const reached = new Set();
  for (let left = await marks.count(); left > 0; left--) {
    reached.add(await page.evaluate(() => document.activeElement!.ariaLabel));
    await page.keyboard.press("ArrowRight");
  }
  expect(reached.size).toBe(await marks.count());
  await page.keyboard.press("Enter");
  await page.getByRole("region", { name: [...reached].at(-1) as string }).waitFor();

  await button(page, "Show settings").click();
  await audit(page, "Two metrics");
  await button(page, "Hide settings").click();
  for (const tab of ["All pairs", "Box plots"]) {
    await showTab(page, tab);
    await audit(page, tab);
  }
});

test("the tree is explored by keyboard alone", async () => {
  const page = await open("leukaemia");
  await settled(page);
  const focused = page.locator(":focus");
  const splitInFocus = () => focused.getAttribute("data-split");
  await button(page, "Zoom in").press("Tab");
  expect(await splitInFocus()).toBe("2vs3");
  expect(await focused.evaluate((split) => getComputedStyle(split).outlineStyle)).toBe("solid");
  await page.keyboard.press("ArrowDown");
  expect(await splitInFocus()).toBe("4vs5");
  expect(await page.getByRole("tooltip").innerText()).toContain("36 left, 59 right");

  await page.keyboard.press("Enter");
  await page.locator(".split-drawer :focus").getByRole("heading", { name: "Split 4vs5" }).waitFor();
  await page.keyboard.press("Escape");
  await page.locator(".split-drawer").waitFor({ state: "detached" });
  expect(await splitInFocus()).toBe("4vs5");

  await page.keyboard.press("z");
  await page.getByText("95 of 128 samples").waitFor();
  await page.keyboard.press("0");
  await page.getByText("95 of 128 samples").waitFor({ state: "detached" });
  await page.keyboard.press("Tab");
  expect(await focused.innerText()).toBe("Data and export");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").getByRole("table").waitFor();
  await page.keyboard.press("Escape");
  expect(await focused.innerText()).toBe("Data and export");
  expect(page.errors).toEqual([]);
});

test("a tap shows what hovering would", async () => {
  const page = await app.open({ width: 820, height: 1180 }, { hasTouch: true });
  onTestFinished(() => page.close());
  await page.goto(`${app.address}#example=leukaemia&view=subgroups`);
  await page.getByRole("img", { name: /^Heatmap/ }).waitFor();
  await settled(page);
  const { x, y } = (await page.getByRole("img", { name: "Track of Lineage" }).boundingBox())!;
  await page.touchscreen.tap(x + 10, y + 6);
  await page.getByRole("tooltip").getByText("T-cell").waitFor();
  await page.getByRole("button", { name: "Effect (95% interval)" }).tap();
  await page.getByRole("tooltip").getByText("Left against right").waitFor();
});

test("the theme follows the system until it is switched, and a switch is remembered", async () => {
  const page = await open();
  const theme = () => page.locator("html").getAttribute("data-theme");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(theme).toBe("dark");
  await button(page, "Dark theme").click();
  await page.reload();
  await expect.poll(theme).toBe("light");
  await button(page, "Dark theme").click();
  await page.emulateMedia({ colorScheme: "light" });
  await expect.poll(theme).toBe("light");
});
