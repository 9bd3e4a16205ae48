import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.{ts,tsx}"],
    // Drawing in software takes every core.
    fileParallelism: false,
    silent: "passed-only",
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // The tests are of the built package, as Node itself loads it.
    server: { deps: { external: [/\/dist\//] } },
  },
});
