import { existsSync, readFileSync } from "node:fs";
import sirv from "sirv";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { isolationHeaders } from "../../web/engine/worker/policy.ts";
import { workspace } from "../support/cli.ts";
import { clinicalCsv, layerCsv } from "../support/files.ts";
import { names, simulateCohort } from "../support/simulate.ts";
import { launchChromium } from "./chromium.ts";
import { startHost, startStaticHost, subPath } from "./host.ts";

const browser = await launchChromium();
afterAll(() => browser.close());

test("using every view sends nothing but requests for the site's own files, and stores no data", async () => {
  const [marker, markerValue] = ["qzmarker", 1.23456789];
  const simulated = simulateCohort({ samples: 60, features: 12, separation: 2 });
  const samples = names(`${marker}S`, 60);
  const layer = {
    name: "",
    features: names(`${marker}F`, 12),
    values: simulated.layers[0].values.with(0, markerValue),
  };
  const outcomes = simulated.outcomes
    .slice(0, 4)
    .map((outcome) => ({ ...outcome, name: marker + outcome.name }));
  const files = {
    [`${marker}-omics.csv`]: layerCsv(samples, layer),
    [`${marker}-clinical.csv`]: clinicalCsv({ samples, layers: [], outcomes }),
  };
  const host = await startStaticHost();
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  const addresses: string[] = [];
  context.on("request", (request) => addresses.push(request.url()));
  const page = await context.newPage();
  page.on("framenavigated", (frame) => addresses.push(frame.url()));
  await page.goto(host.address);

  await page.setInputFiles("input[type=file]", Object.keys(files).map(workspace(files).path));
  await page.locator(".subgroup-figure .split").first().click();
  await page.getByRole("tab", { name: "Drivers" }).click();
  const views = page.getByRole("tablist", { name: "Views" }).getByRole("tab");
  await views.getByText("Compare").click();
  await page.getByRole("button", { name: "Run the comparison" }).click();
  await page.getByRole("button", { name: "Add to the comparison" }).waitFor();
  await page.locator("[data-front='1']").last().click();
  await page.getByRole("button", { name: "Lay under the tree" }).waitFor();
  expect(await views.allTextContents()).toEqual(["Data", "Subgroups", "Compare", "Report", "Learn"]);
  for (const view of await views.all()) {
    await view.click();
    await page.locator("main :is(svg, iframe)").first().waitFor();
  }
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));

  expect(
    addresses.filter(
      (address) => !/^(blob:|data:|about:)/.test(address) && !address.startsWith(host.address),
    ),
  ).toEqual([]);
  expect(host.requests.length).toBeGreaterThan(10);
  for (const { method, url, content } of host.requests) {
    expect([method, existsSync(`dist/site/${url.replace(subPath, "")}`)], url).toEqual(["GET", true]);
    expect(url + content).not.toMatch(new RegExp(`${marker}|${markerValue}`, "i"));
  }
  expect(page.url()).toBe(host.address);
  const stored = await page.evaluate(async () => {
    const kept = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return JSON.stringify([kept.flat().map(({ url }) => url), { ...localStorage }, { ...sessionStorage }]);
  });
  expect(stored + JSON.stringify(await context.storageState({ indexedDB: true }))).not.toContain(marker);
});

/** Runs the app with a request to a second server put at the top of the page's and each worker's script. */
async function probe({ policy }: { policy: boolean }) {
  const second = await startHost((_, response) =>
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(),
  );
  const files = sirv("dist/site", { dev: true });
  // This host isolates the page, so that threads start, but sends no policy of its own.
  const host = await startHost((request, response) => {
    for (const [name, value] of Object.entries(isolationHeaders)) response.setHeader(name, value);
    const [, script] =
      /^\/assets\/(index|engine-worker|reading-worker|threads)-.*\.js$/.exec(request.url!) ?? [];
    if (script) {
      const attempt = `fetch("${second.origin}").then(() => "arrived", () => "refused").then((result) =>
        new BroadcastChannel("probe").postMessage([self.name || "${script}", result]));`;
      response
        .writeHead(200, { "Content-Type": "text/javascript" })
        .end(attempt + readFileSync(`dist/site${request.url}`));
    } else if (request.url === "/" && !policy) {
      const page = readFileSync("dist/site/index.html", "utf8").replace(/<meta http-equiv[^>]*>/, "");
      response.writeHead(200, { "Content-Type": "text/html" }).end(page);
    } else {
      files(request, response);
    }
  });
  const context = await browser.newContext({ serviceWorkers: "block" });
  onTestFinished(() => context.close());
  const results: Record<string, string> = {};
  await context.exposeFunction(
    "record",
    ([place, result]: string[]) => (results[place.replace(/-\d+$/, "")] = result),
  );
  await context.addInitScript(
    `(window.probe = new BroadcastChannel("probe")).onmessage = ({ data }) => record(data)`,
  );
  await (await context.newPage()).goto(`${host.origin}/#example=leukaemia`);
  const places = ["index", "engine-worker", "reading-worker", "em-pthread"];
  await expect.poll(() => Object.keys(results), { timeout: 30_000 }).toEqual(expect.arrayContaining(places));
  return { results: new Set(Object.values(results)), arrived: second.requests.length };
}

test("neither the page, nor a worker, nor a thread can reach a second server", async () => {
  expect(await probe({ policy: true })).toEqual({ results: new Set(["refused"]), arrived: 0 });
});

test("without the page's policy those same requests arrive", async () => {
  expect((await probe({ policy: false })).results).toEqual(new Set(["arrived"]));
});
