const SECONDS = { d: 86400, h: 3600, m: 60, s: 1 };

/**
 * Turns text such as "1h30m" into seconds: one or more whole numbers, each followed by d, h, m or s.
 * Units may be in either case, and white space around the text is ignored.
 * Anything else, including empty text and a number with no unit, throws a SyntaxError.
 */
export function parseDuration(text) {
  const clean = text.trim().toLowerCase();
  if (!/^(\d+[dhms])+$/.test(clean)) throw new SyntaxError(`Not a duration: ${text}`);
  let total = 0;
  for (const [, count, unit] of clean.matchAll(/(\d+)([dhms])/g)) total += Number(count) * SECONDS[unit];
  return total;
}
