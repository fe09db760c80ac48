import type { ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { serve } from "../../runner/machine/serve.fixture.ts";
import { tryParseJson } from "../../shared/json.ts";

/** JSON to send, or a function that returns some or writes the response itself. */
type Answer = object | ((body: unknown, response: ServerResponse) => object | undefined);

/** Stands in for a provider during one test. It answers by path, from a table that the test may change. */
export async function startStandIn(answers: Record<string, Answer>) {
  const requests: { path: string; authorization?: string }[] = [];
  const url = await serve(async (request, response) => {
    const path = request.url?.split("?")[0] ?? "";
    requests.push({ path, authorization: request.headers.authorization });
    const answer = answers[path];
    if (!answer) return response.writeHead(404).end();
    const json = typeof answer === "function" ? answer(tryParseJson(await text(request)), response) : answer;
    if (json && json !== response)
      response.setHeader("content-type", "application/json").end(JSON.stringify(json));
  });
  return { url, answers, requests };
}

/** A list of models in OpenAI's shape. */
export function modelList(ids: string[], fields: object = {}): object {
  return { object: "list", data: ids.map((id) => ({ id, object: "model", ...fields })) };
}

/** What Ollama answers with these models installed, and these loaded with these windows. */
export function ollamaAnswers(names: string[], loaded: Record<string, number> = {}): Record<string, Answer> {
  return {
    "/v1/models": modelList(names, { owned_by: "library" }),
    "/api/tags": { models: names.map((name) => ({ name })) },
    "/api/ps": { models: Object.entries(loaded).map(([name, context_length]) => ({ name, context_length })) },
    "/api/show": {
      capabilities: ["completion", "tools"],
      model_info: { "general.architecture": "qwen3", "qwen3.context_length": 40_960 },
    },
  };
}
