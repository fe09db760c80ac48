import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["evals/install/*.check.ts"], testTimeout: 120_000, hookTimeout: 60_000 },
});
