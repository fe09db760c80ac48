// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work in a fresh clone.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BUILD_STAMP, fingerprintSources, ROOT } from "./sources.js";
import { step } from "./step.js";

if (!isInstalled()) {
  const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  // The npm that started this script hands its own flags down.
  step("Installing dependencies", "npm", ["ci", ...flags, "--no-global", "--no-dry-run"]);
}
if (readJson(BUILD_STAMP)?.fingerprint !== fingerprintSources()) {
  step("Building Gatehouse", process.execPath, ["scripts/build.js"]);
}

/** Compares the lock file with npm's record of what it last installed. */
function isInstalled() {
  const wanted = readJson(join(ROOT, "package-lock.json")).packages;
  const installed = readJson(join(ROOT, "node_modules/.package-lock.json"))?.packages ?? {};
  return Object.entries(wanted).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

/** @param {string} path */
function readJson(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}
