import { sumUsd } from "../../../shared/money.ts";
import type { Model } from "../../../shared/wire/models.ts";
import { haltIfStopped } from "../../agent/halt.ts";
import { OpenRun } from "../../agent/open-run.ts";
import type { Role } from "../../agent/role.ts";
import type { Stint } from "../../agent/stint.ts";
import { modelSettings } from "../../client/model-settings.ts";
import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { bytesAllowed } from "../../context/window-share.ts";
import type { Ending } from "../../journal/events.ts";
import type { Lines } from "../../journal/tool-result.ts";
import type { Observer } from "../../loop/agent.ts";
import type { StopGuard } from "../../loop/stop-guard.ts";
import type { Tool } from "../../loop/tool.ts";
import { isScripted } from "../demo/scripted-model.ts";
import type { Notebook } from "./notes/notebook.ts";
import type { Source } from "./source.ts";

export type RoleName = "explorer" | "writer" | "critic" | "arbiter";

/** One run of a role. */
export interface Part {
  prompt: string;
  task: string;
  /** It has read_file and search. */
  reads?: boolean;
  tools?: Tool[];
  guard: StopGuard;
}

export interface Played {
  ending: Ending;
  answer: string;
  shown: readonly Lines[];
}

export interface DeskOptions
  extends Pick<Stint, "api" | "home" | "snapshots" | "maxSteps" | "signal" | "observe"> {
  source: Source;
  notebook: Notebook;
  models: Record<RoleName, Model>;
  /** The run that holds the cap, for each role. */
  parents: Record<RoleName, string>;
  tell(text: string): void;
}

/** Where the roles work. Each is the ordinary loop, read-only, with a fresh context and its own tools and guard. */
export class Desk {
  readonly source: Source;
  readonly notebook: Notebook;
  readonly tell: (text: string) => void;
  readonly #options: DeskOptions;
  readonly #callers = new Set<string>();

  constructor(options: DeskOptions) {
    this.source = options.source;
    this.notebook = options.notebook;
    this.tell = options.tell;
    this.#options = options;
  }

  /** In bytes, for a role's task. */
  roomFor(role: RoleName): number {
    return bytesAllowed("brief", modelSettings(this.#options.models[role]).window);
  }

  async play(name: RoleName, part: Part): Promise<Played> {
    const model = this.#options.models[name];
    const stint = this.#stintFor(name, roleOf(part, this.#options.parents[name]), (seen) => {
      if (seen.type === "model_replied" && seen.reply.actions.length > 0) this.#callers.add(model.id);
      this.#options.observe(seen);
    });
    const run = await OpenRun.start(part.task, stint);
    const receipt = await run.work(stint).finally(() => run.close());
    await this.notebook.change((draft) => {
      draft.cost_usd = sumUsd([draft.cost_usd, receipt.cost_usd]);
      draft.models[name] = isScripted(model) ? `${model.id} (scripted)` : model.id;
    });

    const isForCaller = name === "explorer" && receipt.cause === "max_cost";
    if (!isForCaller) haltIfStopped(receipt);
    if (part.reads && !isForCaller && !this.#callers.has(model.id))
      throw new UsageError(cannotCall(name, model));
    return { ending: receipt, answer: receipt.answer ?? "", shown: run.journal.state.linesRead };
  }

  #stintFor(name: RoleName, role: Role, observe: Observer): Stint {
    const { api, home, snapshots, maxSteps, signal, models } = this.#options;
    // No role has a shell, so there is nothing for a sandbox to hold.
    const contract = { checks: [], no_check: true, aside: true, sandbox: false };
    return {
      ...{ api, home, snapshots, maxSteps, signal, observe, role },
      workspace: this.source.root,
      settings: { ...modelSettings(models[name]), ...contract },
      approver: () => ({ seconds: 0 }),
      maxCostUsd: undefined,
      forceFirstCall: false,
    };
  }
}

function roleOf({ prompt, reads, tools, guard }: Part, parent_id: string): Role {
  return {
    prompt: () => prompt,
    tools: reads ? ["read_file", "search"] : [],
    extensions: [() => ({ tools, guards: [guard] })],
    bounds: { parent_id },
    unverified: true,
  };
}

function cannotCall(role: RoleName, { id }: Model): string {
  return `${id} made no tool call, even when reminded, and the ${role} works only through tools. Choose another model with --${role}, or check this one: ${hint("models", "test", id)}`;
}
