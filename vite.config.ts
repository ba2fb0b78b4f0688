import { resolve } from "node:path";
import { defineConfig } from "vite";
import { isolationHeaders } from "./web/cli/headers.ts";

// The static site.
export default defineConfig({
  root: "web/app",
  base: "./",
  publicDir: resolve("public"),
  cacheDir: resolve("build/vite"),
  worker: { format: "es" },
  server: { headers: isolationHeaders },
  build: { outDir: resolve("dist/site"), emptyOutDir: true, target: "es2023" },
});
