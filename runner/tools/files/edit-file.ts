import { buffer } from "node:stream/consumers";
import { editFile } from "../../../shared/capabilities.ts";
import { defineTool, type Tool, ToolError } from "../../loop/tool.ts";
import { shorten } from "../clip.ts";
import { checkKeepsSecrets, checkQuotesNoMask } from "../masks.ts";
import { withPath } from "../path-access.ts";
import { CHUNK_BYTES, readChunks, saveFile, sha256Of, statRegularFile } from "./regular-file.ts";
import { replaceText } from "./replace.ts";
import { binaryFileError, decodeFile, encodeFile } from "./text-file.ts";

export const editFileTool: Tool = defineTool(editFile, ({ path, ...edit }, context) =>
  withPath(context.workspace, path, async (real) => {
    const name = shorten(path, 500);
    const stats = await statRegularFile(real, name);
    if (stats.size > CHUNK_BYTES) {
      throw new ToolError(
        `${name} is over ${CHUNK_BYTES / 1e6} MB, too large to edit. Use bash, with sed or a script.`,
      );
    }
    const bytes = await buffer(readChunks(real, context.signal));
    const file = decodeFile(bytes);
    if (!file) throw binaryFileError(name, stats.size);

    checkQuotesNoMask(name, file.text, edit.old_string);
    const seen = context.seenFiles.get(real);
    const { text, where, loose } = replaceText(file.text, edit, { isRead: seen !== undefined });
    checkKeepsSecrets(name, file.text, text);
    const details = await saveFile(real, encodeFile({ ...file, text }, name), stats);
    const notes = [
      `Edited ${name} at ${where}.`,
      loose && "old_string differed in whitespace; the file's indentation was kept.",
      seen &&
        seen !== sha256Of(bytes) &&
        "The file had other changes since you last saw it, so read it again.",
    ];
    return { ok: true, content: notes.filter(Boolean).join(" "), details };
  }),
);
