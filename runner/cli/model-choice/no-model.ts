import { HOSTED_PROVIDERS } from "../../../shared/catalog/providers.ts";
import { type Connection, findApi } from "../../client/connection.ts";
import { providersForAdvice } from "../../client/providers.ts";
import { hint } from "../../config/hints.ts";
import { discoveryIsOff } from "../../embedded/discovery/sources.ts";

/** Why there is no model at all, and how to get one. */
export async function whyNoModel(connection: Connection): Promise<string> {
  return [noModelAdvice(connection), ...(await unheardProviders(connection))].join("\n");
}

/** A server that was down, or at another URL, when it was added has no models until it is asked again. */
export async function unheardProviders(connection: Connection): Promise<string[]> {
  return (await providersForAdvice(connection))
    .filter(({ synced_at }) => synced_at === null)
    .map(
      ({ id, base_url }) =>
        `The provider ${id}, at ${base_url}, has not listed its models. To ask it again: ${hint("models", "sync", id)}`,
    );
}

/** The ways to get a first model, for someone who cannot be asked. */
export function noModelAdvice(connection: Connection): string {
  if (!findApi(connection, "admin")) {
    return `${connection.url} has no model for this token. Ask its admin to add a provider, or set GATEHOUSE_ADMIN_TOKEN.`;
  }
  const { keyVariables, keyPage } = HOSTED_PROVIDERS.openrouter;
  const discovers = connection.embedded && !discoveryIsOff(process.env);
  return [
    "There is no model to use yet. Do one of these:",
    ...(discovers
      ? [
          `  Export a provider's key, such as ${keyVariables[0]} (${keyPage}) or GROQ_API_KEY.`,
          "  Start Ollama, llama.cpp, LM Studio or vLLM.",
        ]
      : []),
    `  Add a provider's key:   ${hint("providers", "add", "openrouter")}`,
    `  Add a server by URL:    ${hint("providers", "add", "local", "--free", "--base-url", "URL")}`,
    ...(connection.embedded ? [`  Download a local model: ${hint("models", "pull")}`] : []),
    `  See the demo:           ${hint("demo")}`,
  ].join("\n");
}
