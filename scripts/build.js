// Bundles the Worker and the command into dist/.
import { chmod, cp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { noticesFor } from "./notices.js";
import { BUILD_STAMP, fingerprintSources, ROOT } from "./sources.js";

const dist = join(ROOT, "dist");
const fingerprint = fingerprintSources();
const { version, dependencies } = JSON.parse(await readFile(join(ROOT, "package.json"), "utf8"));

/** @satisfies {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: ROOT,
  bundle: true,
  format: "esm",
  target: "es2023",
  logLevel: "warning",
  metafile: true,
};

/** @satisfies {import("esbuild").BuildOptions} */
const forNode = {
  ...common,
  platform: "node",
  format: "cjs",
  supported: { "dynamic-import": false, "template-literal": false },
  // Names are kept, and lines short, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  // Some packages' CommonJS builds load their parts in ways that a bundler cannot follow.
  mainFields: ["module", "main"],
  // These find their native programs and their data relative to their own files. The rest are devDependencies.
  external: Object.keys(dependencies),
};

/**
 * Large packages that few commands use. In the command's own bundle, every launch would pay for their size.
 * They become CommonJS, so import from them by name.
 */
const APART = ["@huggingface/gguf", "@modelcontextprotocol/client", "html-to-text", "openai"];

await rm(dist, { recursive: true, force: true });
const bundles = await Promise.all([
  build({
    ...common,
    entryPoints: ["worker/index.ts"],
    outfile: "dist/worker.js",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*"],
    // As the rules in wrangler.toml have it.
    loader: { ".css": "text", ".svg": "text", ".browser.js": "text" },
  }),
  build({
    ...forNode,
    entryPoints: ["runner/cli/main.ts"],
    outfile: "dist/runner.js",
    // One function, for start.ts to compile and call. What is imported on demand is still set up on demand.
    banner: { js: '(function (require, bundleUrl) { "use strict";' },
    footer: { js: "})" },
    define: { "import.meta.url": "bundleUrl" },
    alias: Object.fromEntries(APART.map((name) => [name, `./apart/${name}.cjs`])),
    external: [...forNode.external, "./apart/*"],
  }),
  build({
    ...forNode,
    entryPoints: APART.map((name) => ({ in: name, out: name })),
    outdir: "dist/apart",
    outExtension: { ".js": ".cjs" },
  }),
  build({ ...forNode, entryPoints: ["runner/cli/start.ts"], outfile: "dist/gatehouse.cjs" }),
]);
await cp(join(ROOT, "runner/workflows/demo/sample"), join(dist, "sample"), { recursive: true });
await writeFile(join(dist, "NOTICES.txt"), noticesFor(bundles.map(({ metafile }) => metafile)));
await toAscii(join(dist, "runner.js"));
await chmod(join(dist, "gatehouse.cjs"), 0o755);
await writeFile(BUILD_STAMP, JSON.stringify({ version, fingerprint }));

/**
 * V8 keeps an ASCII source in half the memory. With no template literals, esbuild has escaped all but the patterns.
 * @param {string} path
 */
async function toAscii(path) {
  const source = await readFile(path, "utf8");
  await writeFile(
    path,
    source.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}
