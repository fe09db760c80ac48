import type { Nano } from "../../shared/money.ts";
import type { Action } from "../../shared/wire/actions.ts";
import type { Admission } from "../account/admission.ts";
import { type Answer, unwrap } from "../objects/answer.ts";
import { gateFor } from "../policies/authority.ts";
import { billFor } from "./billing.ts";
import type { ChatCall, Target } from "./call.ts";
import { writeRequest } from "./dialects/request.ts";
import { explainFailure, type ProviderFailure } from "./failures.ts";
import { keepHold } from "./hold-keeper.ts";
import { type FinishedChoice, Normaliser } from "./normalise/normaliser.ts";
import type { ReasoningForm, TextDelta } from "./normalise/text.ts";
import type { ReportedUsage } from "./normalise/usage.ts";
import { reasoningFormOf } from "./route-memory.ts";
import { demandOf } from "./sizing.ts";
import { Transcriber } from "./transcript.ts";
import { Upstream } from "./upstream.ts";

export interface Client {
  /** Aborts when the client leaves. */
  signal: AbortSignal;
  /** Where text goes as it comes. It returns a promise when the client needs time to catch up. */
  relay?(deltas: TextDelta[], target: Target): Promise<void> | undefined;
}

/** A reply that is paid for and recorded, with the gate's word on each of its calls. */
export interface Served {
  /** The text that was not relayed. */
  text: TextDelta[];
  choices: (Omit<FinishedChoice, "calls"> & { actions: Action[] })[];
  usage: ReportedUsage;
  reasoningForm: ReasoningForm | undefined;
}

export type AttemptOutcome = { cost: Nano | null; estimated: boolean } & (
  | { served: Served }
  | { failure: ProviderFailure; reachedClient: boolean }
);

/** One try at one route: hold, call, judge, settle. Once admitted it ends as one ledger entry, whatever happens. */
export async function attempt(
  call: ChatCall,
  target: Target,
  admission: Admission,
  client: Client,
): Promise<AttemptOutcome> {
  const { request, model } = call;
  const upstream = new Upstream(call, target, client.signal);
  const hold = keepHold(call.account, admission.holdId, (problem) => upstream.stop(problem));
  const normaliser = new Normaliser({
    choices: request.n ?? 1,
    recoverCallsTo: model.recover_tool_calls && request.tool_choice !== "none" ? (request.tools ?? []) : [],
  });

  const transcriber = call.token.store_content ? new Transcriber(request.messages) : undefined;

  const text: TextDelta[] = [];
  let reachedClient = false;
  let choices: FinishedChoice[] = [];
  let failure: ProviderFailure | undefined;
  try {
    const body = writeRequest(request, target, { ...admission, reasoningForm: reasoningFormOf(target) });
    await upstream.exchange({ body, outputTokens: admission.outputTokens }, normaliser, (deltas) => {
      transcriber?.hear(deltas);
      if (client.relay === undefined) return void text.push(...deltas);
      reachedClient = true;
      return client.relay(deltas, target);
    });
    const ending = normaliser.end();
    transcriber?.hear(ending.text);
    text.push(...ending.text);
    choices = ending.choices;
  } catch (error) {
    failure = explainFailure(error, upstream);
  } finally {
    hold.stop();
  }

  const gate = gateFor(call.authority, admission);
  const judged = choices.map(({ calls, cutOff }) =>
    calls.map((proposed) => gate(proposed, { source: "model", cutOff })),
  );
  const { usage, estimated } = billFor(call.prompt, normaliser, failure);
  const status = failure === undefined ? "ok" : client.signal.aborted ? "aborted" : "failed";
  const result = {
    status,
    usage,
    estimated,
    firstTokenMs: upstream.firstTokenMs,
    problem: failure?.problem,
    content: transcriber?.finish(),
  } as const;
  const { cost, actions } = unwrap(await call.account.settle(admission.holdId, result, judged));

  if (failure) return { cost, estimated, failure, reachedClient };
  const served = {
    text,
    choices: choices.map(({ calls: _, ...choice }, place) => ({ ...choice, actions: actions[place] ?? [] })),
    usage: { ...normaliser.usage, billed: usage },
    reasoningForm: normaliser.reasoningForm,
  };
  return { cost, estimated, served };
}

/** Asks the Account to hold an attempt's worst case. A retry is no new call to the rate limit. */
export function admit(
  call: ChatCall,
  { route }: Target,
  { isRetry }: { isRetry: boolean },
): Promise<Answer<Admission>> {
  const { budget_usd, budget_period, rpm } = call.token;
  return call.account.admit({
    limits: { budget_usd, budget_period, rpm: isRetry ? null : rpm },
    attempt: {
      request_id: call.requestId,
      run_id: call.runId,
      model: call.model.id,
      provider: route.provider,
      provider_model: route.model,
      price: route.price ?? null,
    },
    demand: demandOf(call, route),
  });
}
