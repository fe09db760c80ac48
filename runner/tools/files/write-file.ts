import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { writeFile } from "../../../shared/capabilities.ts";
import { countOf } from "../../../shared/figures.ts";
import { defineTool, type Tool, type ToolContext, ToolError } from "../../loop/tool.ts";
import { shorten } from "../clip.ts";
import { checkKeepsSecrets } from "../masks.ts";
import { withPath } from "../path-access.ts";
import { readChunks, saveFile, statRegularFile } from "./regular-file.ts";
import { decodeFile, encodeFile, lineEndingOf } from "./text-file.ts";

export const writeFileTool: Tool = defineTool(writeFile, ({ path, content }, context) =>
  withPath(context.workspace, path, async (real) => {
    const name = shorten(path, 500);
    if (path.endsWith("/"))
      throw new ToolError(`${name} names a folder. Name a file; its folders are made for it.`);
    const previous = existsSync(real) ? await statRegularFile(real, name) : undefined;
    const text = content.toWellFormed();
    const bytes = previous
      ? inFormatOf(await readUnchanged(real, name, context), text, name)
      : Buffer.from(text);
    const details = await saveFile(real, bytes, previous);
    return {
      ok: true,
      content: `${previous ? "Replaced" : "Created"} ${name} (${countOf(bytes.length, "byte")}).`,
      details,
    };
  }),
);

/** The start of a file, provided that the model has seen it as it is now, or has never seen it. */
async function readUnchanged(
  path: string,
  name: string,
  { seenFiles, signal }: ToolContext,
): Promise<Buffer> {
  const seen = seenFiles.get(path);
  const hash = createHash("sha256");
  let start: Buffer | undefined;
  for await (const chunk of readChunks(path, signal)) {
    start ??= chunk;
    if (seen === undefined) break;
    hash.update(chunk);
  }
  if (seen !== undefined && seen !== hash.digest("hex")) {
    throw new ToolError(
      `${name} has changed since you last saw it. Nothing was written. Read it again first.`,
    );
  }
  return start ?? Buffer.of();
}

function inFormatOf(existing: Buffer, text: string, name: string): Buffer {
  const file = decodeFile(existing);
  if (!file) return Buffer.from(text);
  checkKeepsSecrets(name, file.text, text);
  const ending = lineEndingOf(file.text);
  return encodeFile({ ...file, text: ending ? text.replace(/\r?\n/g, ending) : text }, name);
}
