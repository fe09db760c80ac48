export function page(items, number, size) {
  const start = (number - 1) * size;
  return items.slice(start, start + size);
}

export function pageCount(items, size) {
  return Math.floor(items.length / size) + 1;
}
