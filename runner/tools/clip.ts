import { MAX_RESULT_BYTES } from "../journal/tool-result.ts";

/** Room for a result's body. The rest is for the notes around it. */
export const BODY_BYTES = MAX_RESULT_BYTES - 2000;

/** As much of the start as fits in `limit` bytes of UTF-8, never cut inside a character. */
export function firstBytes(text: string, limit: number): string {
  const bytes = Buffer.from(text.slice(0, limit + 1));
  let end = Math.min(limit, bytes.length);
  while (isContinuation(bytes[end])) end--;
  return bytes.toString("utf8", 0, end);
}

export function lastBytes(text: string, limit: number): string {
  const bytes = Buffer.from(text.slice(-limit - 1));
  let start = Math.max(0, bytes.length - limit);
  while (isContinuation(bytes[start])) start++;
  return bytes.toString("utf8", start);
}

/** With an ellipsis where it was cut. */
export function shorten(text: string, limit: number): string {
  return Buffer.byteLength(text) > limit ? `${firstBytes(text, limit)}…` : text;
}

export function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function isContinuation(byte = 0): boolean {
  return (byte & 0xc0) === 0x80;
}
