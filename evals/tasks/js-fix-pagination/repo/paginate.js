export function page(items, number, size) {
  const start = number * size;
  return items.slice(start, start + size);
}

export function pageCount(items, size) {
  return Math.floor(items.length / size);
}
