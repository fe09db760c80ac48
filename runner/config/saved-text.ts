import { isUtf8 } from "node:buffer";
import { UsageError } from "./errors.ts";

const SAMPLED_BYTES = 65_536;

/** Text as editors save it: with or without a BOM, in UTF-8, UTF-16 or Windows-1252, and with any line endings. */
export function decodeSavedText(bytes: Uint8Array): string {
  const encoding = wideEncodingOf(bytes) ?? (isMostlyUtf8(bytes) ? "utf-8" : "windows-1252");
  return decodeAs(encoding, bytes).replace(/\r\n?/g, "\n");
}

/** As a stream, since some releases of Node otherwise read Windows-1252 as Latin-1, which has no quotes or euro. */
export function decodeAs(encoding: string, bytes: Uint8Array): string {
  const decoder = new TextDecoder(encoding);
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** Far above the longest line of a ledger's export. */
const LONGEST_LINE = 20_000_000;

/** The lines of a Unicode file that may be too large to hold. */
export async function* savedLines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let unfinished = "";
  let followsReturn = false;
  for await (const text of decodeChunks(chunks)) {
    if (text === "") continue;
    const [first, ...others] = text.slice(followsReturn && text.startsWith("\n") ? 1 : 0).split(/\r\n?|\n/);
    followsReturn = text.endsWith("\r");
    const lines = [unfinished + first, ...others];
    unfinished = lines.pop() ?? "";
    yield* lines;
    if (unfinished.length > LONGEST_LINE)
      throw new UsageError(`The file has a line of over ${LONGEST_LINE} characters. Is it the right file?`);
  }
  yield unfinished;
}

/** It takes two bytes to tell the encoding, and a pipe may give them one by one. */
async function* decodeChunks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let held = Buffer.alloc(0);
  for await (const chunk of chunks) {
    held = Buffer.concat([held, chunk]);
    if (decoder === undefined && held.length < 2) continue;
    decoder ??= new TextDecoder(wideEncodingOf(held));
    yield decoder.decode(held, { stream: true });
    held = Buffer.alloc(0);
  }
  yield (decoder ?? new TextDecoder()).decode(held);
}

/** With no BOM, UTF-16 shows by the zero half of its first character. */
function wideEncodingOf([first, second]: Uint8Array): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : undefined;
}

/** A stray byte, or a cut inside a character, must not garble all the other letters. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  if (isUtf8(bytes)) return true;
  const from = bytes.findIndex((byte) => byte > 0x7f);
  const letters = decodeAs("utf-8", bytes.subarray(from, from + SAMPLED_BYTES)).replace(/\p{ASCII}+/gu, "");
  return letters.replaceAll("\ufffd", "").length > letters.length / 2;
}
