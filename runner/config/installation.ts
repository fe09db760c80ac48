import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** This code runs from dist/ when built and from runner/ under test, so the root is looked up. */
const root = findPackageRoot(dirname(fileURLToPath(import.meta.url)));

/** Where the parts of this copy of Gatehouse are. */
export const installation = {
  command: join(root, "dist/gatehouse.cjs"),
  workerBundle: join(root, "dist/worker.js"),
  sampleProject: join(root, "dist/sample"),
  evalTasks: join(root, "evals/tasks"),
  migrations: join(root, "migrations"),
  wranglerConfig: join(root, "wrangler.toml"),
};

/** The release, and a hash of the sources that tells two builds of one release apart. */
export function readBuild(): { version: string; fingerprint: string } {
  return JSON.parse(readFileSync(join(root, "dist/build.json"), "utf8"));
}

function findPackageRoot(folder: string): string {
  const isRoot = existsSync(join(folder, "package.json")) || dirname(folder) === folder;
  return isRoot ? folder : findPackageRoot(dirname(folder));
}
