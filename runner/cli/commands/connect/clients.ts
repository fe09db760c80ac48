import type { JsonObject } from "../../../../shared/json.ts";
import type { Model } from "../../../../shared/wire/models.ts";
import { shellQuote } from "../../../config/hints.ts";

export interface Endpoint {
  baseUrl: string;
  secret: string;
  models: Model[];
  defaultModel: string;
}

interface StockClient {
  config(endpoint: Endpoint): JsonObject;
  /** Where the client reads its config, unless it is told otherwise. */
  file: string;
  start(model: string): string;
}

const PROVIDER = "gatehouse";

export const STOCK_CLIENTS: Record<"pi" | "opencode", StockClient> = {
  pi: {
    file: "~/.pi/agent/models.json",
    start: (model) => `pi --provider ${PROVIDER} --model ${shellQuote(model)}`,
    config: ({ baseUrl, secret, models }) => ({
      providers: {
        [PROVIDER]: {
          baseUrl,
          api: "openai-completions",
          apiKey: secret,
          models: models.map((model) => ({
            id: model.id,
            contextWindow: model.context_window,
            maxTokens: outputLimit(model),
          })),
        },
      },
    }),
  },
  opencode: {
    file: "~/.config/opencode/opencode.json",
    start: () => "opencode",
    config: ({ baseUrl, secret, models, defaultModel }) => ({
      model: `${PROVIDER}/${defaultModel}`,
      // With any other provider, a sub-agent or a change of model would go round the gate.
      enabled_providers: [PROVIDER],
      provider: {
        [PROVIDER]: {
          npm: "@ai-sdk/openai-compatible",
          name: "Gatehouse",
          options: { baseURL: baseUrl, apiKey: secret },
          models: Object.fromEntries(
            models.map((model) => [
              model.id,
              { limit: { context: model.context_window, output: outputLimit(model) } },
            ]),
          ),
        },
      },
    }),
  },
};

/** Clients keep this much of the window free, and the gateway holds its price for each call. */
function outputLimit({ context_window, max_output_tokens = Infinity }: Model): number {
  return Math.min(max_output_tokens, Math.ceil(context_window / 4), 32_000);
}
