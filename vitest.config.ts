import { defineConfig } from "vitest/config";

export default defineConfig({
  cacheDir: "build/vitest",
  test: {
    include: ["tests/**/*.test.ts"],
    setupFiles: ["tests/setup.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    server: { deps: { external: [/dist\/core/] } },
  },
});
