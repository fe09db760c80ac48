import { spawnSync } from "node:child_process";
import type { TestOptions } from "vitest";

declare module "vitest" {
  interface TaskMeta {
    /** Why the test was skipped, for scripts/skip-reporter.js. */
    lacks?: string;
  }
}

const CHROMIUMS = ["chromium", "chromium-browser", "google-chrome-stable", "google-chrome"];

/** What cannot be told from a program's name on the PATH. */
const PROBES: Record<string, () => boolean> = {
  Linux: () => process.platform === "linux",
  Chromium: () => CHROMIUMS.some(hasProgram),
  // It may be installed, and refused by the system.
  bubblewrap: () => succeeds("bwrap --unshare-user --unshare-net --ro-bind / / nsenter -V"),
};

/** Options for a test or suite, which skip it on a machine that lacks any of these programs, and say which. */
export function needs(...names: string[]): TestOptions {
  const missing = names.filter((name) => !isPresent(name));
  return missing.length === 0 ? {} : { skip: true, meta: { lacks: missing.join(" and ") } };
}

export function isPresent(name: string): boolean {
  return PROBES[name]?.() ?? hasProgram(name);
}

function hasProgram(name: string): boolean {
  return succeeds(`command -v ${name}`);
}

function succeeds(command: string): boolean {
  return spawnSync("sh", ["-c", command]).status === 0;
}
