import * as z from "zod";
import { readTextUpTo } from "../../../shared/body-start.ts";
import { FREE } from "../../../shared/money.ts";
import type { DialectName } from "../../../shared/wire/providers.ts";
import type { Source } from "./source.ts";

interface ServerKind {
  id: string;
  title: string;
  dialect: DialectName;
  usualUrl?: string;
}

const OLLAMA: ServerKind = { id: "ollama", title: "Ollama", dialect: "ollama", usualUrl: loopback(11434) };
const LLAMA_CPP: ServerKind = {
  id: "llama.cpp",
  title: "llama.cpp",
  dialect: "llama.cpp",
  usualUrl: loopback(8080),
};
const LM_STUDIO: ServerKind = {
  id: "lmstudio",
  title: "LM Studio",
  dialect: "openai",
  usualUrl: loopback(1234),
};
const VLLM: ServerKind = { id: "vllm", title: "vLLM", dialect: "vllm", usualUrl: loopback(8000) };
const OTHER: ServerKind = { id: "local", title: "a model server", dialect: "openai" };

export const LOCAL_SERVERS = [OLLAMA, LLAMA_CPP, LM_STUDIO, VLLM];
export const USUAL_URLS = LOCAL_SERVERS.flatMap(({ usualUrl }) => usualUrl ?? []);

/** Any program may have the port, and send without end. */
const MAX_ANSWER_BYTES = 8_000_000;

const Window = z.number().optional().catch(undefined);
const ModelList = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      owned_by: z.unknown().optional(),
      max_model_len: Window,
      loaded_context_length: Window,
      status: z.object({ value: z.string() }).optional().catch(undefined),
    }),
  ),
});
type Entry = z.infer<typeof ModelList>["data"][number];
const OllamaLoaded = z.object({ models: z.array(z.object({ name: z.string(), context_length: Window })) });
const LlamaCppProps = z.object({ default_generation_settings: z.object({ n_ctx: Window }) });

type Ask = <Answer>(path: string, schema: z.ZodType<Answer>) => Promise<Answer | undefined>;

/** The model server at this base URL, known by its answers and not by its port. It is sent no key. */
export async function probeServer(baseUrl: string, waitMs = 5000): Promise<Source | undefined> {
  const ask: Ask = (path, schema) =>
    fetch(new URL(path, `${baseUrl}/`), { redirect: "error", signal: AbortSignal.timeout(waitMs) })
      .then((response) => readTextUpTo(response, MAX_ANSWER_BYTES))
      .then(({ text, isWhole }) => (isWhole ? schema.parse(JSON.parse(text)) : undefined))
      // Nothing there, or something else there, is the usual answer and no failure.
      .catch(() => undefined);
  const entries = (await ask("models", ModelList))?.data ?? [];
  if (entries.length === 0) return undefined;
  const { kind, windows } = await identify(entries, ask);
  return {
    kind: "server",
    title: `${kind.title} at ${baseUrl.replace(/\/v1$/, "")}`,
    provider: { id: kind.id, base_url: baseUrl, dialect: kind.dialect, default_price: FREE },
    models: entries.map(({ id }) => id).sort(),
    windows: Object.fromEntries(windows.flatMap(([name, window]) => (window ? [[name, window]] : []))),
  };
}

async function identify(
  entries: Entry[],
  ask: Ask,
): Promise<{ kind: ServerKind; windows: [string, number | undefined][] }> {
  const owner = entries[0]?.owned_by;
  if (owner === "llamacpp") {
    // In router mode, asking about a model that is not loaded would load it.
    const loaded = entries.filter(({ status }) => !status || status.value === "loaded");
    const props = await Promise.all(
      loaded.map(({ id }) => ask(`../props?model=${encodeURIComponent(id)}`, LlamaCppProps)),
    );
    return {
      kind: LLAMA_CPP,
      windows: loaded.map(({ id }, index) => [id, props[index]?.default_generation_settings.n_ctx]),
    };
  }
  if (owner === "organization_owner") {
    const models = (await ask("../api/v0/models", ModelList))?.data ?? [];
    return { kind: LM_STUDIO, windows: models.map((model) => [model.id, model.loaded_context_length]) };
  }
  // Ollama names each model's publisher as its owner, so it is known by a route of its own.
  const ollama = owner === "vllm" ? undefined : await ask("../api/ps", OllamaLoaded);
  if (ollama)
    return { kind: OLLAMA, windows: ollama.models.map((model) => [model.name, model.context_length]) };
  return {
    kind: owner === "vllm" ? VLLM : OTHER,
    windows: entries.map((model) => [model.id, model.max_model_len]),
  };
}

function loopback(port: number): string {
  return `http://127.0.0.1:${port}/v1`;
}
