/** The first few, and then "and 12 more". */
export function someOf(items: readonly string[], most: number): string[] {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return [...items.slice(0, most), ...rest];
}

/** The same for a sentence: "a, b, c and 12 more". */
export function nameSome(items: readonly string[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}
