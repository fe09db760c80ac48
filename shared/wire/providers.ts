import * as z from "zod";
import { Price } from "../money.ts";
import { HttpUrl, Name, Timestamp } from "./fields.ts";

export const DialectName = z.enum([
  "openai",
  "llama.cpp",
  "ollama",
  "vllm",
  "workers-ai",
  "openrouter",
  "groq",
  "together",
  "fireworks",
  "deepseek",
  "moonshot",
  "mistral",
  "zai",
  "gemini",
]);
export type DialectName = z.infer<typeof DialectName>;

/** Not every API lives under `/v1`, so that is added to a bare origin only. */
const BaseUrl = HttpUrl.max(2000)
  .transform((text) => new URL(text))
  .refine((url) => url.username + url.password === "", "put the key in api_key, not in the URL")
  .refine((url) => url.search + url.hash === "", "expected a URL with no ? or # part")
  .transform((url) => url.origin + (url.pathname.replace(/(\/chat\/completions)?\/*$/, "") || "/v1"));

const Seconds = z.number().positive().max(3600);

export const NewProvider = z.strictObject({
  id: Name.regex(/^[^/]*$/, "a provider's id has no /"),
  base_url: BaseUrl.describe("`/v1` is added to a bare origin."),
  api_key: z
    .string()
    .trim()
    .max(4096)
    .regex(/^[!-~]*$/, "a key is printable ASCII with no spaces")
    .optional(),
  dialect: DialectName.default("openai"),
  default_price: Price.optional().describe(
    "The price of the models that it lists without one: zero, for a server of your own.",
  ),
  first_token_timeout_s: Seconds.optional(),
  idle_timeout_s: Seconds.optional(),
});
export type NewProvider = z.input<typeof NewProvider>;

export const Provider = z.object({
  ...NewProvider.omit({ api_key: true }).shape,
  base_url: z.string(),
  has_key: z.boolean(),
  synced_at: Timestamp.nullable(),
});
export type Provider = z.infer<typeof Provider>;
