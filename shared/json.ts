export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A field of something that may not be an object at all. */
export function field(value: unknown, name: string): unknown {
  return isJsonObject(value) ? value[name] : undefined;
}

/** Far above any real schema or conversation. */
export const MAX_JSON_DEPTH = 100;

/** `JSON.parse` takes any depth, but whatever walks or writes the value would overflow the stack. */
const MAX_SAFE_DEPTH = 500;

/** Parses text that may not be JSON. No JSON text stands for undefined, so that means "not JSON", or too deep. */
export function tryParseJson(text: string, maxDepth = MAX_SAFE_DEPTH): unknown {
  if (text.length > 2 * maxDepth && scanJson(text).depth > maxDepth) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** JSON that any parser accepts: half of a surrogate pair, which cut text can end in, becomes U+FFFD. */
export function wellFormedJson(value: object): string {
  const json = JSON.stringify(value);
  const mended = json.replace(/\\(?:\\|ud[89a-f][0-9a-f]{2})/g, (match) =>
    match === "\\\\" ? match : "\ufffd",
  );
  // Two keys may have become one.
  return mended === json ? json : JSON.stringify(JSON.parse(mended));
}

/** Writes whatever matches as `\u` escapes, which in JSON stand for the same text. */
export function escapeUnits(text: string, pattern: RegExp): string {
  return text.replace(pattern, (match) =>
    match.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}

/** Whether the text that `value` was parsed from gave some key twice. Parsers differ on which one counts. */
export function repeatsKey(text: string, value: unknown): boolean {
  const written = JSON.stringify(value);
  return written !== text && countStrings(written) !== countStrings(text);
}

/** Where a JSON text's first object or array ends, how deep it nests, and about how many values it holds. */
export function scanJson(text: string): { end: number | undefined; depth: number; values: number } {
  const structure = /["[\]{},]/g;
  let open = 0;
  let depth = 0;
  let values = 0;
  while (structure.test(text)) {
    const mark = text[structure.lastIndex - 1];
    if (mark === '"') {
      structure.lastIndex = endOfString(text, structure.lastIndex);
    } else if (mark === ",") {
      values++;
    } else if (mark === "[" || mark === "{") {
      values++;
      depth = Math.max(depth, ++open);
    } else if (--open <= 0) {
      return { end: structure.lastIndex, depth, values };
    }
  }
  return { end: undefined, depth, values };
}

function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

function countStrings(json: string): number {
  let count = 0;
  for (let quote = json.indexOf('"'); quote !== -1; quote = json.indexOf('"', endOfString(json, quote + 1)))
    count++;
  return count;
}
