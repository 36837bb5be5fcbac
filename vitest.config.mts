import { defineConfig } from "vitest/config";

const SLOW = { testTimeout: 180_000, hookTimeout: 180_000, fileParallelism: false };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.{ts,tsx}"],
          exclude: ["test/editor/**", "test/tools/**"],
          isolate: false,
          testTimeout: 60_000,
        },
      },
      // These run other programs: helm, kubectl and the built CLI; code-server and Chromium.
      { test: { name: "tools", include: ["test/tools/**/*.test.ts"], ...SLOW } },
      { test: { name: "editor", include: ["test/editor/**/*.test.ts"], ...SLOW } },
    ],
  },
});
