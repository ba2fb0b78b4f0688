// What the build adds for static hosts: the content policy in the page, and the service worker's list of files.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin, type Rolldown } from "vite";
import { contentPolicy } from "../../engine/worker/policy.ts";

async function writeServiceWorker(folder: string): Promise<void> {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => statSync(join(folder, file)).isFile())
    .sort();
  const hash = createHash("sha256");
  for (const file of files) hash.update(readFileSync(join(folder, file)));
  const addresses = files.map((file) => (file === "index.html" ? "./" : file.replaceAll("\\", "/")));
  const { output } = (await build({
    configFile: false,
    logLevel: "warn",
    define: { site: JSON.stringify({ version: hash.digest("hex").slice(0, 16), files: addresses }) },
    build: {
      write: false,
      rolldownOptions: { input: "web/app/hosting/worker/service-worker.ts", output: { format: "iife" } },
    },
  })) as Rolldown.RolldownOutput;
  writeFileSync(join(folder, "service-worker.js"), output[0].code);
}

export function staticHosting(): Plugin {
  return {
    name: "static-hosting",
    apply: "build",
    transformIndexHtml: () => [
      {
        tag: "meta",
        attrs: { "http-equiv": "Content-Security-Policy", content: contentPolicy },
        injectTo: "head-prepend",
      },
    ],
    writeBundle: ({ dir }) => writeServiceWorker(dir!),
  };
}
