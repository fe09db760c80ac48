import { type NewRun, type Outcome, Run } from "../../shared/wire/runs.ts";
import { type Api, GatewayError } from "../client/api.ts";

/**
 * A run that makes no call itself, and is the parent of a workflow's runs. The gateway holds them all to its limit on
 * cost, and lets none of them wait for an approver.
 */
export class Umbrella {
  readonly id: string;
  readonly #api: Api;

  static async open(api: Api, bounds: Omit<NewRun, "sandboxed" | "confined" | "tools">): Promise<Umbrella> {
    const body: NewRun = { ...bounds, sandboxed: false, confined: true, tools: [] };
    return new Umbrella(api, (await api.send("POST /v1/runs", Run, { body })).id);
  }

  /** What its children have spent so far still counts. */
  static async reopen(api: Api, id: string, max_cost_usd: number | undefined): Promise<Umbrella> {
    await api.send(`PATCH /v1/runs/${id}`, Run, { body: { max_cost_usd, outcome: null } });
    return new Umbrella(api, id);
  }

  private constructor(api: Api, id: string) {
    this.#api = api;
    this.id = id;
  }

  /** Gives what its children cost: null if a model had no price, or the gateway has gone. */
  async close(outcome: Outcome): Promise<number | null> {
    try {
      return (await this.#api.send(`PATCH /v1/runs/${this.id}`, Run, { body: { outcome } })).cost_usd;
    } catch (error) {
      if (error instanceof GatewayError) return null;
      throw error;
    }
  }
}
