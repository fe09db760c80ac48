import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compareVersions } from "../../shared/version.ts";

const FOLDER = fileURLToPath(new URL("../releases", import.meta.url));

/** Every release whose interface and sample are kept, oldest first. */
export function releases(): string[] {
  return readdirSync(FOLDER)
    .filter((name) => /^\d/.test(name))
    .sort(compareVersions);
}

export function releasePath(release: string, ...names: string[]): string {
  return join(FOLDER, release, ...names);
}

export function readKept(release: string, name: string) {
  return JSON.parse(readFileSync(releasePath(release, name), "utf8"));
}
