import type { Admission } from "../account/admission.ts";
import type { AttemptResult } from "../account/settlement.ts";
import { billFor } from "./billing.ts";
import type { ChatCall, Target } from "./call.ts";
import { writeRequest } from "./dialects/request.ts";
import { explainFailure, type ProviderFailure } from "./failures.ts";
import { keepHold } from "./hold-keeper.ts";
import { type FinishedChoice, Normaliser } from "./normalise/normaliser.ts";
import type { ReasoningForm, TextDelta } from "./normalise/text.ts";
import type { ReportedUsage } from "./normalise/usage.ts";
import { reasoningFormOf } from "./route-memory.ts";
import { Transcriber } from "./transcript.ts";
import { Upstream } from "./upstream.ts";

export interface Client {
  /** Aborts when the client leaves. */
  signal: AbortSignal;
  /** Where text goes as it comes. It returns a promise when the client needs time to catch up. */
  relay?(deltas: TextDelta[], target: Target): Promise<void> | undefined;
}

/** A provider's reply, before the gate has seen its calls. */
export interface Heard {
  /** The text that was not relayed. */
  text: TextDelta[];
  /** None, if it failed. */
  choices: FinishedChoice[];
  usage: ReportedUsage;
  reasoningForm: ReasoningForm | undefined;
}

/** However it went, `result` is what to settle. */
interface Hearing {
  heard: Heard;
  result: AttemptResult;
  failure: ProviderFailure | undefined;
  reachedClient: boolean;
}

/** Calls the provider and reads its reply to the end, keeping the hold alive. Text is relayed; tool calls never are. */
export async function hear(
  call: ChatCall,
  target: Target,
  admission: Admission,
  client: Client,
): Promise<Hearing> {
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

  const { usage, estimated } = billFor(call.prompt, normaliser, failure);
  const status = failure === undefined ? "ok" : client.signal.aborted ? "aborted" : "failed";
  const result: AttemptResult = {
    status,
    usage,
    estimated,
    firstTokenMs: upstream.firstTokenMs,
    problem: failure?.problem,
    content: transcriber?.finish(),
  };
  const heard = {
    text,
    choices,
    usage: { ...normaliser.usage, billed: usage },
    reasoningForm: normaliser.reasoningForm,
  };
  return { heard, result, failure, reachedClient };
}
