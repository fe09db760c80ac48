/** A time limit that is cheap to move. A stream moves it at every token, and a timer is too dear to set that often. */
export class Deadline {
  readonly #onPassed: () => void;
  #at = Number.POSITIVE_INFINITY;
  #timer: { id: number; at: number } | undefined;

  constructor(onPassed: () => void) {
    this.#onPassed = onPassed;
  }

  set(at: number): void {
    this.#at = at;
    if (this.#timer === undefined || at < this.#timer.at) this.#arm();
  }

  /** Until the next `set`. The timer runs on, so that setting it again costs nothing. */
  suspend(): void {
    this.#at = Number.POSITIVE_INFINITY;
  }

  stop(): void {
    clearTimeout(this.#timer?.id ?? null);
    this.#timer = undefined;
  }

  #arm(): void {
    this.stop();
    const at = this.#at;
    if (at === Number.POSITIVE_INFINITY) return;
    const ring = (): void => {
      this.#timer = undefined;
      if (this.#at > at) this.#arm();
      else this.#onPassed();
    };
    this.#timer = { id: setTimeout(ring, at - Date.now()), at };
  }
}
