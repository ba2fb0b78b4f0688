import { existsSync } from "node:fs";
import { chromium, type Browser } from "playwright-core";
import { findOnPath } from "../../wasm/toolchain/process.ts";

export function findChromium(): string | undefined {
  const downloaded = chromium.executablePath();
  return (
    process.env.CHROMIUM_PATH ??
    findOnPath("chromium", "chromium-browser", "google-chrome") ??
    (existsSync(downloaded) ? downloaded : undefined)
  );
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}
