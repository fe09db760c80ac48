// Loaded into a command under test. Compiling is about half of each start of wrangler, so the first start leaves V8's
// code in the folder COMPILED_WRANGLER for the later ones. Node's own compile cache needs Node 22.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { createRequire, wrap } = require("node:module");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");

const LARGE = /node_modules\/(wrangler\/wrangler-dist\/cli|miniflare\/dist\/src\/index|undici\/.*)\.js$/;
const loadPlainly = require.extensions[".js"];
const unsaved = new Map();

if (process.argv[1]?.includes("wrangler-dist")) {
  require.extensions[".js"] = (loading, path) =>
    (LARGE.test(path) ? loadCompiled : loadPlainly)(loading, path);
  process.once("exit", () => {
    for (const [cache, script] of unsaved) writeFileSync(cache, script.createCachedData());
  });
}

function loadCompiled(loading, path) {
  const cache = join(process.env.COMPILED_WRANGLER, encodeURIComponent(LARGE.exec(path)[1]));
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(wrap(readFileSync(path).toString()), { filename: path, cachedData });
  if (cachedData === undefined) unsaved.set(cache, script);
  const { exports } = loading;
  script.runInThisContext().call(exports, exports, createRequire(path), loading, path, dirname(path));
}
