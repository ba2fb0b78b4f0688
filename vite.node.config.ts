import { defineConfig } from "vite";

// The library and the command. The engine stays in dist/core, beside its WebAssembly.
export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    outDir: "dist/node",
    target: "node20",
    rolldownOptions: { input: { library: "web/library.ts", cli: "web/cli/main.ts" }, external: /^#core\// },
  },
});
