import puppeteer, { type Browser } from "puppeteer-core";
import { findOnPath } from "../../wasm/toolchain/process.ts";

export function findFirefox(): string | undefined {
  return process.env.FIREFOX_PATH ?? findOnPath("firefox", "firefox-esr");
}

export function launchFirefox(): Promise<Browser> {
  return puppeteer.launch({ browser: "firefox", executablePath: findFirefox() });
}
