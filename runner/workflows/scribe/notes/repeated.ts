/** Those that are there more than once, each once. */
export function repeatedIn(items: readonly string[]): string[] {
  const sorted = items.toSorted();
  return [...new Set(sorted.filter((item, index) => item === sorted[index + 1]))];
}
