import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";
import { LongestFirst } from "./evals/support/longest-first.ts";

const onNode = {
  env: {
    // No test may look for keys or model servers on the machine that runs it.
    GATEHOUSE_DISCOVER: "off",
    // None needs the machine's certificates, and reading them triples each start of Node.
    NODE_EXTRA_CA_CERTS: "",
  },
  setupFiles: ["evals/support/short-keep-alive.ts"],
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

/** Test files share their processes, and so what those have loaded. One that mocks a module needs its own. */
const mocking = ["shared", "worker", "runner", "evals"]
  .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => `${top}/${name}`))
  .filter((path) => path.endsWith(".test.ts") && readFileSync(path, "utf8").includes("vi.mock("));

/** workerd loads these one module at a time, unless they are bundled first. */
const PREBUNDLED = [
  "zod",
  "hono",
  "hono/jsx",
  "hono/jsx/jsx-runtime",
  "hono/jsx/jsx-dev-runtime",
  "hono/html",
  "drizzle-orm",
  "drizzle-orm/d1",
  "drizzle-orm/sqlite-core",
  "fast-check",
];

export default defineConfig({
  test: {
    // Much of a test's time is spent waiting for other processes.
    maxWorkers: availableParallelism() + 2,
    sequence: { sequencer: LongestFirst },
    projects: [
      {
        test: {
          ...onNode,
          name: "node",
          include: ["{shared,worker,runner,evals}/**/*.test.ts"],
          exclude: ["**/*.workerd.test.ts", ...mocking],
          isolate: false,
        },
      },
      { test: { ...onNode, name: "mocking", include: mocking } },
      {
        plugins: [cloudflareTest({ wrangler: { configPath: "./wrangler.toml" } })],
        test: {
          name: "workerd",
          include: ["worker/**/*.workerd.test.ts"],
          isolate: false,
          setupFiles: ["evals/support/empty-storage.ts"],
          testTimeout: 60_000,
          deps: { optimizer: { ssr: { enabled: true, include: PREBUNDLED } } },
        },
      },
    ],
  },
});
