import * as z from "zod";
import { readTextUpTo } from "../../../shared/body-start.ts";
import { tryParseJson, wellFormedJson } from "../../../shared/json.ts";
import { MASK } from "../../../shared/mask.ts";
import { ApiError } from "../../../shared/wire/errors.ts";
import { edgeReason, fetchOutside } from "../../http/outbound.ts";

const TIMEOUT_MS = 15_000;

/** A hundred updates of the longest text, each quoting another and all in escapes, are about 5 MB. */
const MAX_MEGABYTES = 16;

const Refusal = z.object({
  ok: z.literal(false),
  error_code: z.int(),
  description: z.string().default(""),
  parameters: z.object({ retry_after: z.number().optional() }).optional(),
});

export interface Bot {
  baseUrl: string;
  token: string;
}

interface Call<Result> {
  method: string;
  params?: object;
  result: z.ZodType<Result>;
  signal?: AbortSignal;
}

/** The token is part of the URL, so neither that nor an error that may quote it leaves this file. */
export async function callBot<Result>(bot: Bot, call: Call<Result>): Promise<Result> {
  const { status, text, isWhole } = await post(bot, call);
  if (!isWhole) {
    const message = `${originOf(bot)} answered ${call.method} with more than ${MAX_MEGABYTES} MB.`;
    throw new ApiError({ code: "channel_error", message });
  }
  const body = tryParseJson(text);
  const success = z.object({ ok: z.literal(true), result: call.result }).safeParse(body);
  if (success.success) return success.data.result;
  const refusal = Refusal.safeParse(body);
  if (refusal.success) throw explain(bot, call, refusal.data);
  throw new ApiError({
    code: "channel_error",
    message: `${originOf(bot)} answered ${call.method} with HTTP ${status}, and not as Telegram's Bot API does.`,
  });
}

async function post(
  bot: Bot,
  { method, params = {}, signal = AbortSignal.timeout(TIMEOUT_MS) }: Call<unknown>,
): Promise<{ status: number; text: string; isWhole: boolean }> {
  try {
    const response = await fetchOutside(`${bot.baseUrl}/bot${bot.token}/${method}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: wellFormedJson(params),
      signal,
    });
    return { status: response.status, ...(await readTextUpTo(response, MAX_MEGABYTES * 1e6)) };
  } catch (error) {
    const fault = signal.aborted ? "did not answer in time" : "could not be reached";
    throw new ApiError({
      code: "channel_error",
      message: `Telegram ${fault} at ${originOf(bot)}${edgeReason(error)}.`,
    });
  }
}

function explain(bot: Bot, { method }: Call<unknown>, refusal: z.infer<typeof Refusal>): ApiError {
  const { error_code, description, parameters } = refusal;
  if (error_code === 401 || error_code === 404) {
    const message =
      "Telegram refused the bot's token. Add the channel again, with the token that BotFather shows.";
    return new ApiError({ code: "channel_error", message });
  }
  const secret = bot.token.slice(bot.token.indexOf(":") + 1);
  const isAboutUpdates = /Updates|Webhook/.test(method);
  return new ApiError({
    code: (error_code === 400 || error_code === 403) && !isAboutUpdates ? "forbidden" : "channel_error",
    message: `Telegram refused ${method}: ${description.replaceAll(secret, MASK).slice(0, 300)}`,
    retryAfterS: parameters?.retry_after,
  });
}

function originOf({ baseUrl }: Bot): string {
  return new URL(baseUrl).origin;
}
