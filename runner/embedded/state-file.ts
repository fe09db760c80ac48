import { readFileSync, renameSync, writeFileSync } from "node:fs";
import type * as z from "zod";
import { tryParseJson } from "../../shared/json.ts";
import { systemCodeOf, UsageError } from "../config/errors.ts";
import { refuseNewer } from "../config/refuse-newer.ts";

const FORMAT = 1;

/** Undefined if there is no such file. One that cannot be understood is reported, and never replaced. */
export function readStateFile<Content>(path: string, schema: z.ZodType<Content>): Content | undefined {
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
  throw new UsageError(`${path} is damaged. Restore it, or move it away to have a new one made.`);
}

/** For the user's eyes only. A reader sees the old content or the new, even after a crash. */
export function writeStateFile(path: string, content: object): void {
  const draft = `${path}.${process.pid}.tmp`;
  const text = `${JSON.stringify({ format: FORMAT, ...content }, null, 2)}\n`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  renameSync(draft, path);
}
