import type { Model } from "../../../shared/wire/models.ts";
import { Run } from "../../../shared/wire/runs.ts";
import { TokenStatus } from "../../../shared/wire/tokens.ts";
import { type Api, GatewayError } from "../../client/api.ts";
import { modelSettings } from "../../client/model-settings.ts";
import { UsageError } from "../../config/errors.ts";
import { attemptByGatehouse } from "./attempt.ts";
import { type Evaluation, evaluate } from "./evaluate.ts";
import type { EvalRecord } from "./record.ts";
import type { Results, Trial } from "./results.ts";

export interface Sitting extends Pick<Evaluation, "results" | "tasks" | "signal" | "onUnscored"> {
  api: Api;
  /** By the ids of the plan. */
  models: ReadonlyMap<string, Model>;
  record: EvalRecord;
  onScored(trial: Trial, results: Results): void;
}

/** Takes an eval as far as it will go, under one cap that the gateway holds, and keeps each trial as it is scored. */
export async function conductEval(sitting: Sitting): Promise<{ results: Results; stopped?: string }> {
  const { api, models, record } = sitting;
  const parentId = await openParent(api, sitting.results, record.folder);
  let results: Results = { ...sitting.results, run_id: parentId };
  await record.save(results);

  const modelOf = (id: string): ReturnType<typeof modelSettings> => {
    const model = models.get(id);
    if (!model) throw new Error(`The plan's model ${id} was not looked up.`);
    return modelSettings(model);
  };
  const stopped = await evaluate({
    ...sitting,
    attempt: attemptByGatehouse({ api, plan: results.plan, parentId, modelOf, folder: record.folder }),
    onScored(trial) {
      results = { ...results, trials: [...results.trials, trial] };
      sitting.onScored(trial, results);
      return record.save(results);
    },
  }).catch(reasonIfUnreachable);

  const body = { outcome: stopped ? "incomplete" : "unverified" };
  const parent = await api.send(`PATCH /v1/runs/${parentId}`, Run, { body }).catch(reasonIfUnreachable);
  results = { ...results, spent_usd: typeof parent === "string" ? null : parent.cost_usd };
  await record.save(results);
  return { results, stopped };
}

/** It makes no call itself. Its children's spend counts against its limit, across every resume. */
async function openParent(api: Api, { run_id, plan }: Results, folder: string): Promise<string> {
  const limit = { max_cost_usd: plan.max_cost_usd };
  if (run_id !== null) {
    const reopened = api.send(`PATCH /v1/runs/${run_id}`, Run, { body: { ...limit, outcome: null } });
    return reopened.then(({ id }) => id, explainIfForeign);
  }
  const { workspace } = await api.send("GET /v1/me", TokenStatus);
  if (workspace !== null)
    throw new UsageError(`This token works only in ${workspace}, and an eval makes repositories of its own.`);
  const body = { ...limit, workspace: folder, sandboxed: plan.sandbox, confined: true, tools: [] };
  return (await api.send("POST /v1/runs", Run, { body })).id;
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
