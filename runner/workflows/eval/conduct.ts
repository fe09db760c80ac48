import type { Model } from "../../../shared/wire/models.ts";
import { TokenStatus } from "../../../shared/wire/tokens.ts";
import { Umbrella } from "../../agent/umbrella.ts";
import { type Api, GatewayError } from "../../client/api.ts";
import { modelSettings } from "../../client/model-settings.ts";
import { UsageError } from "../../config/errors.ts";
import { attemptByGatehouse } from "./attempt.ts";
import { type Evaluation, evaluate } from "./evaluate.ts";
import type { EvalRecord } from "./record.ts";
import type { Results, Trial } from "./results.ts";

export interface Sitting extends Pick<Evaluation, "results" | "tasks" | "signal" | "onUnscored"> {
  api: Api;
  /** The state folder. */
  home: string;
  /** By the ids of the plan. */
  models: ReadonlyMap<string, Model>;
  record: EvalRecord;
  onScored(trial: Trial, results: Results): void;
}

/** Takes an eval as far as it will go, under one cap that the gateway holds, and keeps each trial as it is scored. */
export async function conductEval(sitting: Sitting): Promise<{ results: Results; stopped?: string }> {
  const { api, models, record } = sitting;
  const umbrella = await umbrellaFor(sitting);
  let results: Results = { ...sitting.results, run_id: umbrella.id };
  await record.save(results);

  const modelOf = (id: string): ReturnType<typeof modelSettings> => {
    const model = models.get(id);
    if (!model) throw new Error(`The plan's model ${id} was not looked up.`);
    return modelSettings(model);
  };
  const stopped = await evaluate({
    ...sitting,
    attempt: attemptByGatehouse({
      api,
      plan: results.plan,
      parentId: umbrella.id,
      modelOf,
      folder: record.folder,
    }),
    onScored(trial) {
      results = { ...results, trials: [...results.trials, trial] };
      sitting.onScored(trial, results);
      return record.save(results);
    },
  }).catch(reasonIfUnreachable);

  results = { ...results, spent_usd: await umbrella.close(stopped ? "incomplete" : "unverified") };
  await record.save(results);
  return { results, stopped };
}

async function umbrellaFor({ api, home, results: { run_id, plan }, record }: Sitting): Promise<Umbrella> {
  if (run_id !== null)
    return Umbrella.reopen({ api, home }, run_id, plan.max_cost_usd).catch(explainIfForeign);
  const { workspace } = await api.send("GET /v1/me", TokenStatus);
  if (workspace !== null)
    throw new UsageError(`This token works only in ${workspace}, and an eval makes repositories of its own.`);
  return Umbrella.open({ api, home }, { workspace: record.folder, max_cost_usd: plan.max_cost_usd });
}

function explainIfForeign(error: unknown): never {
  if (error instanceof GatewayError && error.code === "not_found")
    throw new UsageError("This eval was started with another token or gateway. Resume it with that one.");
  throw error;
}

function reasonIfUnreachable(error: unknown): string {
  if (error instanceof GatewayError && error.code === "unreachable") return error.message;
  throw error;
}
