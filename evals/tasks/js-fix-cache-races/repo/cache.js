export function createCache({ load, ttl, capacity, now = Date.now }) {
  const entries = new Map();

  async function get(key) {
    const time = now();
    const entry = entries.get(key);
    if (entry?.value && time <= entry.expires) return entry.value;

    const value = await load(key);
    entries.set(key, { value, expires: time + ttl });
    if (entries.size > capacity) entries.delete(entries.keys().next().value);
    return value;
  }

  function invalidate(key) {
    entries.delete(key);
  }

  return { get, invalidate };
}
