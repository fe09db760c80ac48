/**
 * Writes with no I/O between them commit together. So calls that `join` before they write, and arrive at about the
 * same time, share one flush to disk. None is answered before that flush: the platform's output gate sees to it.
 */
export class GroupCommit {
  #departure: Promise<void> | undefined;

  get isGathering(): boolean {
    return this.#departure !== undefined;
  }

  join(): Promise<void> {
    // A timer, even of no length, lets in every request that is already waiting.
    this.#departure ??= scheduler.wait(0).then(() => {
      this.#departure = undefined;
    });
    return this.#departure;
  }
}
