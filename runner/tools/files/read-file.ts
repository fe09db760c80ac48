import { createHash } from "node:crypto";
import { readFile } from "../../../shared/capabilities.ts";
import { countOf } from "../../../shared/figures.ts";
import type { Lines } from "../../journal/tool-result.ts";
import { defineTool, type Tool, ToolError } from "../../loop/tool.ts";
import { shorten } from "../clip.ts";
import { withPath } from "../path-access.ts";
import { detectEncoding } from "./encodings.ts";
import { imageFormatOf, readImage } from "./image.ts";
import { Page } from "./page.ts";
import { readChunks, statRegularFile } from "./regular-file.ts";
import { binaryFileError, type LineEnding, lineEndingOf } from "./text-file.ts";

const DEFAULT_LINES = 2000;

/** Small models fill in every argument, and then read a file one line at a time. */
const NO_LIMIT = "\n[To see more at once, leave out limit.]";

/** A larger file is not read to its end only to be hashed and counted. */
const MOST_SCANNED_BYTES = 256_000_000;

export const readFileTool: Tool = defineTool(readFile, ({ path, offset, limit = DEFAULT_LINES }, context) =>
  withPath(context.workspace, path, async (real) => {
    const name = shorten(path, 500);
    const { size } = await statRegularFile(real, name);
    const first = offset || 1;
    const page = new Page(first, limit);
    const hash = createHash("sha256");
    const shown = (): Lines[] => [{ path: real, first, last: first + page.lines.length - 1 }];
    let decode: Decoder | undefined;

    for await (const chunk of readChunks(real, context.signal)) {
      const format = decode ? undefined : imageFormatOf(chunk);
      if (format) return readImage(real, { name, size, format });
      decode ??= decoderFor(chunk);
      if (!decode) throw binaryFileError(name, size);
      hash.update(chunk);
      page.add(decode(chunk));
      if (page.full && size > MOST_SCANNED_BYTES) {
        return { ok: true, content: withNextOffset(page, first, `a file of ${size} bytes`), shown: shown() };
      }
    }
    page.add(decode?.() ?? "");
    page.end();

    if (first > Math.max(1, page.total)) {
      throw new ToolError(`${name} has ${countOf(page.total, "line")}. Use a smaller offset.`);
    }
    const hasMore = first + page.lines.length <= page.total;
    const isCutByChoice = limit < DEFAULT_LINES && page.lines.length === limit;
    return {
      ok: true,
      content: hasMore
        ? withNextOffset(page, first, `${page.total}`) + (isCutByChoice ? NO_LIMIT : "")
        : page.lines.join("\n") || "(empty file)",
      details: { kind: "read", path: real, sha256: hash.digest("hex") },
      shown: shown(),
    };
  }),
);

/** Called with no chunk at the end, for the bytes of an unfinished character. */
type Decoder = (chunk?: Buffer) => string;

function decoderFor(start: Buffer): Decoder | undefined {
  const encoding = detectEncoding(start);
  if (!encoding) return undefined;
  const unicode = encoding.name.startsWith("UTF") ? new TextDecoder(encoding.name) : undefined;
  let ending: LineEnding | undefined;
  return (chunk) => {
    const text =
      unicode?.decode(chunk, { stream: chunk !== undefined }) ?? encoding.decode(chunk ?? Buffer.of());
    ending ??= lineEndingOf(text);
    return ending === "\r" ? text.replaceAll("\r", "\n") : text;
  };
}

function withNextOffset({ lines }: Page, first: number, whole: string): string {
  const next = first + lines.length;
  return `${lines.join("\n")}\n[Lines ${first}-${next - 1} of ${whole}. Go on with offset ${next}.]`;
}
