const LIFETIME_MS = 5000;

/** This long before a value expires, one caller loads it again. Otherwise all who miss it at once would. */
const RENEW_AHEAD_MS = 500;

const MAX_ENTRIES = 10_000;

/**
 * Keeps configuration in the isolate for a few seconds, so that a chat call makes no D1 query.
 * It holds values and never promises: a promise dies with the request that made it.
 */
export class ConfigCache<Value> {
  #entries = new Map<string, { value: Value; expiresAt: number; renewAt: number }>();

  /** What is not found is not remembered, so something made in another isolate can be used at once. */
  async get<Found extends Value | undefined>(
    key: string,
    load: () => Promise<Found>,
  ): Promise<Value | Found> {
    // A load that a write overtakes then lands in the map that the write threw away.
    const entries = this.#entries;
    const now = Date.now();
    const cached = entries.get(key);
    if (cached && cached.renewAt > now) return cached.value;
    if (cached) cached.renewAt = cached.expiresAt;
    const value = await load();
    if (entries.size >= MAX_ENTRIES) entries.clear();
    const expiresAt = now + LIFETIME_MS;
    if (value === undefined) entries.delete(key);
    else entries.set(key, { value, expiresAt, renewAt: expiresAt - RENEW_AHEAD_MS });
    return value;
  }

  /** Call after every write. */
  clear(): void {
    this.#entries = new Map();
  }
}
