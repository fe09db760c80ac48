import { defineConfig } from "vitest/config";

/** For `release:record` and `release:check`, which run every command and so are too slow for `npm test`. */
export default defineConfig({
  test: {
    include: ["evals/compatibility/*.release.ts"],
    // A sample names the folder that it was made in, which should tell nothing of the machine.
    env: { GATEHOUSE_DISCOVER: "off", TMPDIR: "/tmp" },
    testTimeout: 900_000,
    hookTimeout: 120_000,
  },
});
