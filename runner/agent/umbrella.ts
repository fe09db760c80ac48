import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "../../shared/hash.ts";
import { type NewRun, type Outcome, Run } from "../../shared/wire/runs.ts";
import { ListedRun } from "../../shared/wire/usage.ts";
import { type Api, GatewayError } from "../client/api.ts";
import { isAlive, marksIn, ownMark } from "../machine/processes.ts";
import type { Stint } from "./stint.ts";

type Keeper = Pick<Stint, "api" | "home">;

const ABANDONED = { outcome: "incomplete", reason: "Its process ended without saying how the run went." };

/**
 * A run that makes no call itself, and is the parent of a workflow's runs. The gateway holds them all to its limit on
 * cost, and lets none of them wait for an approver. While it is open the state folder has a note of it, so that
 * after a kill the next workflow can end it.
 */
export class Umbrella {
  readonly id: string;
  readonly #api: Api;
  readonly #note: string;

  static async open(
    keeper: Keeper,
    bounds: Omit<NewRun, "sandboxed" | "confined" | "tools">,
  ): Promise<Umbrella> {
    await endAbandoned(keeper);
    const body: NewRun = { ...bounds, sandboxed: false, confined: true, tools: [] };
    return new Umbrella(keeper, (await keeper.api.send("POST /v1/runs", Run, { body })).id);
  }

  /** What its children have spent so far still counts. */
  static async reopen(keeper: Keeper, id: string, max_cost_usd: number | undefined): Promise<Umbrella> {
    await endAbandoned(keeper);
    await keeper.api.send(`PATCH /v1/runs/${id}`, Run, { body: { max_cost_usd, outcome: null } });
    return new Umbrella(keeper, id);
  }

  private constructor(keeper: Keeper, id: string) {
    this.#api = keeper.api;
    this.id = id;
    this.#note = join(notesOf(keeper), `${ownMark()}+${id}`);
    mkdirSync(notesOf(keeper), { recursive: true, mode: 0o700 });
    writeFileSync(this.#note, "");
  }

  /** Gives what its children cost: null if a model had no price, or the gateway has gone. */
  async close(outcome: Outcome): Promise<number | null> {
    try {
      const { cost_usd } = await this.#api.send(`PATCH /v1/runs/${this.id}`, Run, { body: { outcome } });
      rmSync(this.#note, { force: true });
      return cost_usd;
    } catch (error) {
      if (error instanceof GatewayError) return null;
      throw error;
    }
  }
}

/** Only the token that opened a run can end it. */
function notesOf({ api, home }: Keeper): string {
  return join(home, "workflows", hashText(api.credential.token).slice(0, 16));
}

async function endAbandoned(keeper: Keeper): Promise<void> {
  for (const note of marksIn(notesOf(keeper))) {
    const [mark = "", id = ""] = note.split("+");
    if (isAlive(mark)) continue;
    await endWithDescendants(keeper.api, id).catch(passIfGone);
    rmSync(join(notesOf(keeper), note), { force: true });
  }
}

async function endWithDescendants(api: Api, id: string): Promise<void> {
  const root = await api.send(`GET /v1/runs/${id}`, Run);
  const later = await api.list("/v1/runs", ListedRun, { since: root.created_at });
  const family: Pick<Run, "id" | "outcome">[] = [root];
  // The loop also visits what is added on the way.
  for (const parent of family) family.push(...later.filter(({ parent_id }) => parent_id === parent.id));
  for (const run of family.reverse())
    if (run.outcome === null) await api.send(`PATCH /v1/runs/${run.id}`, Run, { body: ABANDONED });
}

function passIfGone(error: unknown): void {
  if (!(error instanceof GatewayError && error.code === "not_found")) throw error;
}
