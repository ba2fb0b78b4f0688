import { spawn } from "node:child_process";
import { once } from "node:events";
import type { BrowserContextOptions, Page } from "playwright-core";
import { launchChromium } from "./chromium.ts";

export interface App {
  address: string;
  /** A new tab on the first screen. `errors` collects what the page throws. */
  open(
    viewport?: { width: number; height: number },
    options?: BrowserContextOptions,
  ): Promise<Page & { errors: string[] }>;
  close(): Promise<void>;
}

/** The built site, served by the built command, and a browser to use it in. */
export async function startApp(): Promise<App> {
  const server = spawn(process.execPath, ["dist/node/cli.js", "serve", "--port", "0"]);
  const [printed] = await once(server.stdout, "data");
  const [address] = /http:\S+/.exec(String(printed))!;
  const browser = await launchChromium();
  return {
    address,
    async open(viewport = { width: 1440, height: 900 }, options = {}) {
      const page = Object.assign(await browser.newPage({ viewport, ...options }), { errors: [] as string[] });
      page.on("pageerror", (error) => page.errors.push(error.message));
      await page.goto(address);
      return page;
    },
    async close() {
      await browser.close();
      server.kill();
    },
  };
}
