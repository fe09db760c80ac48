import * as z from "zod";
import { readTextUpTo } from "../../../shared/body-start.ts";
import { tryParseJson } from "../../../shared/json.ts";
import type { Price } from "../../../shared/money.ts";
import { ApiError } from "../../../shared/wire/errors.ts";
import type { Provider } from "../../../shared/wire/providers.ts";
import { edgeReason, fetchOutside } from "../../http/outbound.ts";

/** What a provider says about one of its models. */
export interface Listed {
  model: string;
  window?: number;
  maxOutput?: number;
  vision?: boolean;
  price?: Partial<Price>;
  /** The list says that it does not chat, cannot call tools or has closed weights. */
  unfit?: boolean;
}

/** Reads a path, relative to the provider's base URL. With a body, it posts. */
export type Read = <Answer>(path: string, schema: z.ZodType<Answer>, body?: object) => Promise<Answer>;

export type Lister = (read: Read) => Promise<Listed[]>;

/** A figure that a list may leave out, or write as a string. */
export const Figure = z
  .union([z.number(), z.string().min(1).transform(Number)])
  .optional()
  .catch(undefined);

/** For the whole listing, however many requests it takes. */
const TIME_LIMIT_S = 15;
const MAX_MEGABYTES = 8;

/** Its errors quote nothing that the provider said, since a provider may repeat the key. */
export function readerFor(provider: Pick<Provider, "id" | "base_url">, apiKey: string | undefined): Read {
  const signal = AbortSignal.timeout(TIME_LIMIT_S * 1000);
  return async (path, schema, body) => {
    const url = new URL(path, `${provider.base_url}/`);
    const failure = (what: string): ApiError =>
      new ApiError({
        code: "provider_error",
        message: `Cannot list the models of the provider "${provider.id}": ${url.origin}${url.pathname} ${what}.`,
      });
    const broken = (error: unknown): never => {
      throw failure(
        signal.aborted ? `did not answer in ${TIME_LIMIT_S} s` : `cannot be reached${edgeReason(error)}`,
      );
    };
    const response = await fetchOutside(url, {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
      body: body && JSON.stringify(body),
      signal,
    }).catch(broken);
    const { text, isWhole } = await readTextUpTo(response, MAX_MEGABYTES * 1e6).catch(broken);
    if (!response.ok) throw failure(`answered HTTP ${response.status}. ${adviceFor(response.status)}`);
    if (!isWhole) throw failure(`sent more than ${MAX_MEGABYTES} MB`);
    const answer = schema.safeParse(tryParseJson(text));
    if (!answer.success)
      throw failure("did not answer with a list of models. Check its base URL and dialect");
    return answer.data;
  };
}

function adviceFor(status: number): string {
  if (status === 401 || status === 403) return "Check its key";
  if (status < 400) return "Redirects are not followed, so give the final address as its base URL";
  return status === 429 || status >= 500 ? "Try again later" : "Check its base URL and key";
}
