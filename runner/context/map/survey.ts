import { lstatSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { hashText } from "../../../shared/hash.ts";
import { tryParseJson } from "../../../shared/json.ts";
import { decodeSavedText } from "../../config/saved-text.ts";
import type { Place } from "../../extensions/extension.ts";
import { writePrivately } from "../../workspace/atomic-write.ts";
import { toRawPath } from "../../workspace/raw-path.ts";
import { ifReadable, readRegularFile } from "../../workspace/readable.ts";
import { listFiles } from "../project-files.ts";
import { languageOf } from "./languages.ts";
import { Outline, outlineOf } from "./outline.ts";

export const CAPS = { entries: 10_000, files: 2000, fileBytes: 200_000, freshBytes: 3_000_000 };

/** Raise `format` when outlines are made differently. */
const Cache = z.object({
  format: z.literal(1),
  files: z.record(z.string(), Outline.extend({ stamp: z.string() })),
});
type Cache = z.infer<typeof Cache>;

const NOT_OURS = /(^|\/)(\.[^/]+|vendor|third_party|dist|target)\/|\.min\.js$|\.pb\.go$|_pb2\.py$/;

/**
 * The outline of each source file, shallowest first. A start reads only `freshBytes` that the cache lacks,
 * so in a huge repository the map fills in over several runs and none of them waits long.
 */
export function survey(place: Pick<Place, "workspace" | "home">, caps = CAPS): Map<string, Outline> {
  const cachePath = join(place.home, "maps", `${hashText(place.workspace).slice(0, 16)}.json`);
  const known = readCache(cachePath);
  const files: Cache["files"] = {};
  let freshBytes = 0;
  const sources = listFiles(place, caps.entries).filter((path) => languageOf(path) && !NOT_OURS.test(path));
  for (const path of sources.slice(0, caps.files)) {
    const [language, absolute] = [languageOf(path), join(place.workspace, path)];
    const stats = ifReadable(() => lstatSync(absolute));
    if (!language || !stats?.isFile() || stats.size > caps.fileBytes) continue;
    const stamp = `${stats.size} ${stats.ctimeMs}`;
    if (known[path]?.stamp === stamp) files[path] = known[path];
    else if (freshBytes < caps.freshBytes) {
      const bytes = readRegularFile(toRawPath(absolute));
      if (bytes) files[path] = { ...outlineOf(decodeSavedText(bytes), language), stamp };
      freshBytes += stats.size;
    }
  }
  if (freshBytes > 0) writeCache(cachePath, { format: 1, files });
  return new Map(Object.entries(files));
}

/** One that is damaged, or from another version, is made again. */
function readCache(path: string): Cache["files"] {
  return Cache.safeParse(tryParseJson(readRegularFile(toRawPath(path))?.toString() ?? "")).data?.files ?? {};
}

function writeCache(path: string, cache: Cache): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writePrivately(path, JSON.stringify(cache));
}
