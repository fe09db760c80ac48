import type { Context } from "hono";
import * as z from "zod";
import { field } from "../../shared/json.ts";
import { ChatRequest, RUN_HEADER } from "../../shared/wire/chat.ts";
import { ApiError, invalidField } from "../../shared/wire/errors.ts";
import type { Model } from "../../shared/wire/models.ts";
import type { App } from "../env.ts";
import { readJson, validate } from "../http/input.ts";
import { mayUse } from "../models/allowlist.ts";
import { type Registry, resolveModel } from "../models/registry.ts";
import { unwrap } from "../objects/answer.ts";
import { loadAuthority } from "../policies/authority.ts";
import { accountOf } from "../tokens/accounts.ts";
import type { ChatCall, Target } from "./call.ts";
import { DIALECTS } from "./dialects/dialects.ts";
import { sizePrompt, windowOf } from "./sizing.ts";

/** A Worker may generate code only while it starts, so zod cannot do this by itself at the first call. */
const CompiledRequest = z.compile(ChatRequest);

const LEGACY = "Gatehouse gates tool calls in their current form only. Use tools and tool_choice.";
const UNCAPPED =
  "It could make the provider produce more than the gateway holds money for. Use max_tokens and n.";
const REROUTED = "It could make the provider serve another model. Give the model more routes instead.";
const EXTRA_CHARGE = "Providers charge for it on top of tokens, which a budget cannot cap.";
const DEARER = "It could make the provider charge more than the route's price, which a budget cannot cap.";

/** Unknown parameters pass through, but not these: each would get around the gate, the allowlist or the hold. */
const REFUSED_PARAMETERS: Record<string, string> = {
  functions: LEGACY,
  function_call: LEGACY,
  best_of: UNCAPPED,
  max_new_tokens: UNCAPPED,
  max_output_tokens: UNCAPPED,
  n_cmpl: UNCAPPED,
  n_predict: UNCAPPED,
  models: REROUTED,
  preset: REROUTED,
  plugins: EXTRA_CHARGE,
  safety_model: EXTRA_CHARGE,
  web_search_options: EXTRA_CHARGE,
  audio: DEARER,
  modalities: DEARER,
  service_tier: DEARER,
};

/** Of those, the values that change nothing, or only lower the price. So does null, for all of them. */
const HARMLESS_VALUES = new Map<string, z.ZodType>([
  ["modalities", z.array(z.literal("text"))],
  ["service_tier", z.enum(["auto", "default", "flex", "on_demand"])],
]);

/** Reads a chat request and finds where it can go. A sound request that is turned away is recorded as refused. */
export async function prepareCall(c: Context<App>, requestId: string): Promise<ChatCall> {
  const { value, bytes } = await readJson(c.req.raw);
  const request = validate(CompiledRequest, value);
  refuseBypasses(request);

  const token = c.var.caller;
  const account = accountOf(c.env, token.id);
  const runId = c.req.header(RUN_HEADER) || null;
  try {
    const { model: named, registry } = await resolveModel(c.env, request.model, token);
    if (!mayUse(token, named)) {
      const message = `This token may not use "${named.id}". It may use: ${token.models?.join(", ") || "no model"}.`;
      throw new ApiError({ code: "model_not_allowed", message, param: "model" });
    }
    const model = { ...named, id: named.alias_of ?? named.id };
    const call = {
      env: c.env,
      requestId,
      token,
      authority: await loadAuthority(c.env, token),
      account,
      runId,
      request,
      model,
      prompt: sizePrompt(request, bytes, model),
    };
    return { ...call, targets: usableTargets(call, targetsOf(model, registry)) };
  } catch (error) {
    if (error instanceof ApiError) {
      unwrap(
        await account.refuse({ request_id: requestId, run_id: runId, model: request.model }, error.problem),
      );
    }
    throw error;
  }
}

function refuseBypasses(request: ChatRequest): void {
  for (const [name, value] of Object.entries(request)) {
    // Servers written in Go read names in any case, so to them "Model" would replace the model that was admitted.
    const folded = name.toUpperCase().toLowerCase();
    const isDisguised = folded !== name && Object.hasOwn(ChatRequest.shape, folded);
    const why = isDisguised ? `Write it as "${folded}".` : field(REFUSED_PARAMETERS, folded);
    if (typeof why === "string" && value !== null && !HARMLESS_VALUES.get(name)?.safeParse(value).success)
      throw invalidField(name, `"${name}" is not accepted. ${why}`);
  }
}

function targetsOf({ routes }: Model, { providers }: Registry): Target[] {
  return routes.flatMap((route) => {
    const provider = providers.get(route.provider);
    return provider ? [{ route, provider, dialect: DIALECTS[provider.settings.dialect] }] : [];
  });
}

function usableTargets({ request, model, prompt }: Omit<ChatCall, "targets">, targets: Target[]): Target[] {
  const able = targets.filter(({ dialect }) => (request.n ?? 1) === 1 || !dialect.singleChoice);
  if (able.length === 0) throw invalidField("n", `"${model.id}" gives one choice a call. Set "n" to 1.`);

  const roomy = able.filter(
    ({ route, dialect }) => !dialect.dropsOverflow || prompt.likely < windowOf(model, route),
  );
  if (roomy.length === 0) {
    const message = `The prompt is about ${prompt.likely} tokens, more than the ${model.context_window} that "${model.id}" can take. Shorten it.`;
    throw new ApiError({ code: "context_length_exceeded", message, param: "messages" });
  }

  return roomy;
}
