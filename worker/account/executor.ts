import type { Execution } from "../../shared/wire/capabilities.ts";
import { LOST, type Sighting } from "./executions.ts";

/** The requests that the Worker has on their way. One that was begun and is not here died with an earlier instance. */
export class Executor {
  readonly #underWay = new Map<string, Promise<Execution>>();
  readonly #finish: (actionId: string, sighting: Sighting) => Execution;

  /** `finish` records the first sighting of an action, and gives that one ever after. */
  constructor(finish: (actionId: string, sighting: Sighting) => Execution) {
    this.#finish = finish;
  }

  get count(): number {
    return this.#underWay.size;
  }

  begin(actionId: string, sent: Promise<Sighting>): void {
    const finish = (sighting: Sighting): Execution => this.#finish(actionId, sighting);
    const result = sent.then(finish, () => finish(LOST)).finally(() => this.#underWay.delete(actionId));
    this.#underWay.set(actionId, result);
  }

  async resultOf(actionId: string): Promise<Execution> {
    return this.#underWay.get(actionId) ?? this.#finish(actionId, LOST);
  }
}
