// Runs the benchmarks of evals/bench/, each in a process of its own. docs/performance.md has the method.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./sources.js";

const BY_DEFAULT = ["gateway", "soak", "runner"];

/** A network with only loopback in it. Some peers listen on every interface, and some call home. */
const ISOLATION = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"];

/** It kills processes, and then looks for any that are left. So it is shown none but its own. */
const FOR_CHAOS = ["--unshare-pid", "--proc", "/proc"];

const args = process.argv.slice(2);
const named = args[0]?.startsWith("-") ? undefined : args.shift();
const known = readdirSync(join(ROOT, "evals/bench")).flatMap(
  (file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? [],
);
if (named !== undefined && !known.includes(named)) {
  console.error(`There is no benchmark "${named}". There are: ${known.join(", ")}.`);
  process.exit(2);
}

const wanted = named === "chaos" ? [...ISOLATION, ...FOR_CHAOS] : ISOLATION;
const isolation = start([...wanted, "true"], { stdio: "ignore" }).status === 0 ? wanted : [];
for (const name of named ? [named] : BY_DEFAULT) {
  const home = mkdtempSync(join(tmpdir(), "gatehouse-bench-"));
  const command = [...isolation, process.execPath, await bundle(name), ...args];
  const { status } = start(command, { stdio: "inherit", cwd: ROOT, env: cleanEnvironment(home) });
  rmSync(home, { recursive: true, force: true });
  if (status !== 0) process.exitCode = 1;
}

/**
 * Node 20 cannot run TypeScript.
 * @param {string} name
 */
async function bundle(name) {
  const outfile = join(ROOT, "node_modules/.cache/gatehouse", `${name}.mjs`);
  const contents = `import { run } from "./${name}.bench.ts"; await run(process.argv.slice(2));`;
  await build({
    stdin: { contents, resolveDir: join(ROOT, "evals/bench") },
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  return outfile;
}

/**
 * No key, proxy or setting of the user's reaches Gatehouse or a peer.
 * @param {string} home
 */
function cleanEnvironment(home) {
  const { PATH, GATEHOUSE_PEERS } = process.env;
  return {
    PATH,
    HOME: home,
    TMPDIR: home,
    GATEHOUSE_DISCOVER: "off",
    ...(GATEHOUSE_PEERS && { GATEHOUSE_PEERS: resolve(GATEHOUSE_PEERS) }),
    ...(isolation.length > 0 && { GATEHOUSE_BENCH_ISOLATED: "1" }),
  };
}

/**
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} options
 */
function start([program = "", ...rest], options) {
  return spawnSync(program, rest, options);
}
