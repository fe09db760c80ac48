import type { Line } from "./line.ts";
import { paced } from "./pacing.ts";
import type { Update } from "./platform.ts";

/** Fetches a bot's updates. A second request would end the first, so everyone who waits shares one. */
export class Poller {
  readonly #store: (updates: Update[]) => void;
  readonly #stopping = new AbortController();
  #current: Promise<void> | undefined;
  /** The last update that is stored but not yet confirmed. After a restart it comes again, and is known by its id. */
  #unconfirmed: number | undefined;

  constructor(store: (updates: Update[]) => void) {
    this.#store = store;
  }

  /** Resolves once whatever came is stored. */
  poll(line: Line): Promise<void> {
    this.#current ??= this.#fetch(line).finally(() => {
      this.#current = undefined;
    });
    return this.#current;
  }

  stop(): void {
    this.#stopping.abort();
  }

  async #fetch({ shelves, platform }: Line): Promise<void> {
    const { signal } = this.#stopping;
    try {
      const updates = await paced(shelves, { lane: "updates" }, () =>
        platform.fetchUpdates(this.#unconfirmed, signal),
      );
      this.#store(updates);
      this.#unconfirmed = updates.at(-1)?.id;
    } catch (error) {
      // An old number must not be kept: Telegram may start again below it, and those updates would be dropped.
      this.#unconfirmed = undefined;
      if (!signal.aborted) throw error;
    }
  }
}
