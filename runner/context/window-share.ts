/** Prose runs to about four, and code and numbers to fewer. The provider's own count then corrects it. */
export const BYTES_PER_TOKEN = 3;

/**
 * What each kind of text that no compaction removes may take: a share of the window, and at most so many bytes.
 * The shares come to under a third, so that whatever a repository holds, there is room to work.
 */
const ALLOWANCES = {
  instructions: { share: 0.15, most: 48_000 },
  memory: { share: 0.04, most: 8000 },
  skills: { share: 0.04, most: 8000 },
  map: { share: 0.04, most: 10_000 },
  todos: { share: 0.04, most: 8000 },
  /** In place of all those, for a role that is told everything in its task. */
  brief: { share: 0.3, most: 60_000 },
};

/** `window` is in tokens. */
export function bytesAllowed(kind: keyof typeof ALLOWANCES, window: number): number {
  const { share, most } = ALLOWANCES[kind];
  return Math.min(most, Math.floor(window * share * BYTES_PER_TOKEN));
}

/** As many of the first lines as fit. */
export function linesWithin(lines: readonly string[], bytes: number): string[] {
  let left = bytes;
  const end = lines.findIndex((line) => {
    left -= Buffer.byteLength(line) + 1;
    return left < 0;
  });
  return lines.slice(0, end === -1 ? undefined : end);
}
