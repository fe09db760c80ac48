import type { ChatRequest } from "../../../shared/wire/chat.ts";
import type { Target } from "../call.ts";
import type { ReasoningForm } from "../normalise/text.ts";
import { writeHistory } from "./history.ts";
import { withTypedSchema } from "./tool-schemas.ts";

interface Terms {
  /** The output cap that money is held for. */
  outputTokens: number;
  /** How the route last wrote its reasoning. */
  reasoningForm: ReasoningForm | undefined;
}

/** Their reasoning models reject `max_tokens`, which is the one spelling that every open-weight server reads. */
const OPENAI_ITSELF = /^https:\/\/([\w-]+\.)*(api\.openai\.com|openai\.azure\.com)\//;

/** The body for a provider: the client's request, with its unknown parameters, in that provider's dialect. */
export function writeRequest(
  request: ChatRequest,
  { route, provider, dialect }: Target,
  terms: Terms,
): string {
  const { messages, tools, tool_choice, stream_options, seed, ...others } = request;
  const dropped = ["max_tokens", "max_completion_tokens", ...(dialect.unknownParameters ?? [])];
  const cap = OPENAI_ITSELF.test(provider.settings.base_url) ? "max_completion_tokens" : "max_tokens";
  const reasoning = (dialect.mirrorsReasoning && terms.reasoningForm) || dialect.reasoning;
  // Where "none" cannot be said, having no tools says it.
  const hasTools = (tools?.length ?? 0) > 0 && !(dialect.noToolChoice && tool_choice === "none");
  return JSON.stringify({
    ...Object.fromEntries(Object.entries(others).filter(([name]) => !dropped.includes(name))),
    model: route.model,
    messages: writeHistory(messages, { ...dialect, reasoning }),
    [cap]: terms.outputTokens,
    ...(seed !== undefined && { [dialect.seed ?? "seed"]: seed }),
    tools: hasTools ? (dialect.typedSchemas ? tools?.map(withTypedSchema) : tools) : undefined,
    tool_choice: hasTools && !dialect.noToolChoice ? (tool_choice ?? undefined) : undefined,
    stream_options:
      request.stream && !dialect.noStreamOptions ? { ...stream_options, include_usage: true } : undefined,
  });
}
