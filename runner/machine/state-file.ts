import { readFileSync } from "node:fs";
import type * as z from "zod";
import { tryParseJson } from "../../shared/json.ts";
import { systemCodeOf, UsageError } from "../config/errors.ts";
import { refuseNewer } from "../config/refuse-newer.ts";
import { writePrivately } from "../workspace/atomic-write.ts";

const FORMAT = 1;

/** Undefined if there is no such file. One that cannot be understood is reported, and never replaced. */
export function readStateFile<Content>(
  path: string,
  schema: z.ZodType<Content>,
  remedy = "Restore it, or move it away to have a new one made.",
): Content | undefined {
  let stored: unknown;
  try {
    stored = tryParseJson(readFileSync(path, "utf8"));
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(systemCodeOf(error) ?? "")) return undefined;
    throw error;
  }
  refuseNewer(path, stored, FORMAT);
  const content = schema.safeParse(stored);
  if (content.success) return content.data;
  throw new UsageError(`${path} is damaged. ${remedy}`);
}

/** For the user's eyes only. A reader sees the old content or the new, even after a crash. */
export function writeStateFile(path: string, content: object): void {
  writePrivately(path, `${JSON.stringify({ format: FORMAT, ...content }, null, 2)}\n`);
}
