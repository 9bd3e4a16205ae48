import { join } from "node:path";

import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  build: {
    chunkSizeWarningLimit: 4000,
    rolldownOptions: { input: ["index.html", "peers.html"].map((page) => join(import.meta.dirname, page)) },
  },
});
