export function createCache({ load, ttl, capacity, now = Date.now }) {
  const entries = new Map();
  const loading = new Map();

  async function get(key) {
    const entry = entries.get(key);
    if (entry && now() < entry.expires) {
      keep(key, entry);
      return entry.value;
    }
    return loading.get(key) ?? startLoad(key);
  }

  function startLoad(key) {
    const isCurrent = () => loading.get(key) === promise;
    const promise = new Promise((resolve) => resolve(load(key)))
      .then((value) => {
        if (isCurrent()) keep(key, { value, expires: now() + ttl });
        return value;
      })
      .finally(() => {
        if (isCurrent()) loading.delete(key);
      });
    loading.set(key, promise);
    return promise;
  }

  function keep(key, entry) {
    entries.delete(key);
    entries.set(key, entry);
    if (entries.size > capacity) entries.delete(entries.keys().next().value);
  }

  function invalidate(key) {
    entries.delete(key);
    loading.delete(key);
  }

  return { get, invalidate };
}
