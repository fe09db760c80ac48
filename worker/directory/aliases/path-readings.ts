import * as z from "zod";
import { decodePath } from "../../../shared/addresses.ts";

/** What Qwen Code takes a backslash to escape. */
const ESCAPED = /\\([ \t()[\]{};|*?$`'"#&<>!~,])/g;

const UNICODE_SPACES = /[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g;

/** Every file that some client takes this path to name. A call does not say which client will run it. */
export function pathReadings(written: string): string[] {
  // Qwen Code tidies a path when it schedules the call, and its tool does so again.
  const tidied = asQwenCode(written);
  return [...new Set([written, asPi(written), tidied, asQwenCode(tidied)])];
}

function asPi(written: string): string {
  const path = written.replace(UNICODE_SPACES, " ").replace(/^@/, "");
  if (!path.startsWith("file://") || !z.url().safeParse(path).success) return path;
  return decodePath(new URL(path).pathname);
}

function asQwenCode(written: string): string {
  const path = written.trim().replace(ESCAPED, "$1");
  return path.startsWith("~\\") ? path.replaceAll("\\", "/") : path;
}
