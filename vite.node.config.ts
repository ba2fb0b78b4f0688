import { defineConfig } from "vite";

// The library and the command. The engine stays in dist/core, beside its WebAssembly.
export default defineConfig({
  publicDir: false,
  // Only a little of D3 is used here, and importing all of it would double the command's start-up.
  ssr: { noExternal: [/^d3/, "internmap", "delaunator", "robust-predicates"] },
  build: {
    license: { fileName: "licences.md" },
    ssr: true,
    outDir: "dist/node",
    target: "node20",
    rolldownOptions: { input: { library: "web/library.ts", cli: "web/cli/main.ts" }, external: /^#core\// },
  },
});
