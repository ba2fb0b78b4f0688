// Installs a browser for the tests, if there is none.
import { findOnPath, run } from "../../wasm/toolchain/process.ts";
import { findChromium } from "./chromium.ts";

if (!findChromium()) {
  if (findOnPath("apt-get") && process.getuid?.() === 0) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    run("apt-get", ["update", "-qq"], env);
    run("apt-get", ["install", "-qqy", "--no-install-recommends", "chromium", "fonts-liberation"], env);
  } else {
    run("npx", ["playwright-core", "install", "chromium"]);
  }
}
