/** The requests that are waiting for news, such as a decision. A Durable Object stays in memory while it has one open. */
export class Waiters {
  readonly #waiting = new Set<{ topic: string; wake(): void }>();

  get count(): number {
    return this.#waiting.size;
  }

  /** Resolves when there is news on the topic, or after `ms`. */
  wait(topic: string, ms: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(waiter);
        resolve();
      };
      const timer = setTimeout(wake, ms);
      const waiter = { topic, wake };
      this.#waiting.add(waiter);
    });
  }

  wake(topic: string): void {
    for (const waiter of this.#waiting) if (waiter.topic === topic) waiter.wake();
  }
}
