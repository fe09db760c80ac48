import { readdirSync } from "node:fs";
import { bytesOf, fromRawPath, type RawPath, toRawPath } from "./raw-path.ts";
import { ifReadable } from "./readable.ts";

/** What a name under `root` stands for. One that was not UTF-8 lost bytes when it became text, so it is looked up. */
export function rawPathsOf(root: string, name: string): RawPath[] {
  return name
    .split("/")
    .reduce((folders, part) => folders.flatMap((folder) => within(folder, part)), [toRawPath(root)]);
}

function within(folder: RawPath, name: string): RawPath[] {
  if (!name.includes("\ufffd")) return [`${folder}/${toRawPath(name)}`];
  const entries = ifReadable(() => readdirSync(bytesOf(folder), "latin1")) ?? [];
  return entries.filter((entry) => fromRawPath(entry) === name).map((entry) => `${folder}/${entry}`);
}
