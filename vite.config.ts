import { resolve } from "node:path";
import { defineConfig, type Rolldown } from "vite";
import { staticHosting } from "./web/app/hosting/plugin.ts";
import { isolationHeaders } from "./web/engine/worker/policy.ts";

// Emscripten's loader imports these only when it runs in Node.
const rolldownOptions: Rolldown.RolldownOptions = { external: ["module", "worker_threads"] };

// The static site.
export default defineConfig({
  root: "web/app",
  base: "./",
  publicDir: resolve("public"),
  cacheDir: resolve("build/vite"),
  plugins: [staticHosting()],
  worker: { format: "es", rolldownOptions },
  server: { headers: isolationHeaders },
  build: {
    outDir: resolve("dist/site"),
    emptyOutDir: true,
    target: "es2023",
    // jsPDF would load these only to print HTML.
    rolldownOptions: { external: ["canvg", "dompurify", "html2canvas"] },
    license: { fileName: "licences.md" },
  },
});
