// Installs the browsers that the tests lack.
import { findOnPath, run } from "../../wasm/toolchain/process.ts";
import { findChromium } from "./chromium.ts";
import { findFirefox } from "./firefox.ts";

const lacking = [...(findChromium() ? [] : ["chromium"]), ...(findFirefox() ? [] : ["firefox-esr"])];

if (lacking.length > 0 && findOnPath("apt-get") && process.getuid?.() === 0) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update", "-qq"], env);
  run("apt-get", ["install", "-qqy", "--no-install-recommends", "fonts-liberation", ...lacking], env);
} else {
  if (!findChromium()) run("npx", ["playwright-core", "install", "chromium"]);
  if (!findFirefox())
    console.warn("Firefox was not found, so its test is skipped. Install it, or set FIREFOX_PATH.");
}
