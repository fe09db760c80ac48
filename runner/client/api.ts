import type { IncomingMessage } from "node:http";
import type * as z from "zod";
import { ErrorBody, noSuchRoute } from "../../shared/wire/errors.ts";
import { MAX_PAGE_SIZE, pageOf } from "../../shared/wire/lists.ts";
import { whyUnreachable } from "../config/errors.ts";
import { type RawAnswer, readAnswer, request } from "./http.ts";
import { readReply } from "./read-reply.ts";
import { findSkew, type Skew } from "./skew.ts";

export interface Credential {
  /** The gateway's origin, with no `/v1`. */
  url: string;
  token: string;
  oversee?: Oversee;
}

/** Goes round each exchange with the embedded gateway, whose process and files can be looked at. */
export type Oversee = <Result>(exchange: () => Promise<Result>) => Promise<Result>;

interface RequestOptions {
  query?: Record<string, string | number | undefined>;
  body?: unknown;
  signal?: AbortSignal;
  timeoutMs?: number;
}

const TIMEOUT_MS = 60_000;

/** An error from the gateway, under its `code`; or `unreachable`, `not_a_gateway` or `version_mismatch`. */
export class GatewayError extends Error {
  readonly code: string;
  readonly param: string | null;
  readonly retryAfterS: number | undefined;

  constructor(details: { code: string; message: string; param?: string | null; retryAfterS?: number }) {
    super(details.message);
    this.code = details.code;
    this.param = details.param ?? null;
    this.retryAfterS = details.retryAfterS;
  }

  static unreachable(url: string, cause: unknown): GatewayError {
    const why = whyUnreachable(cause);
    return new GatewayError({ code: "unreachable", message: `Cannot reach the gateway at ${url} (${why}).` });
  }

  /** It says so if the gateway's age may be the cause. */
  static async refusal(
    url: string,
    route: string,
    { status, body, retryAfterS }: RawAnswer,
  ): Promise<GatewayError> {
    const error = ErrorBody.safeParse(body).data?.error;
    if (error === undefined) return notAGateway(url, route, `HTTP ${status}`);
    const lacksRoute = error.message.startsWith(noSuchRoute(route));
    const skew = lacksRoute || error.code === "invalid_request" ? await findSkew(url) : undefined;
    if (skew?.older !== "gateway") return new GatewayError({ ...error, retryAfterS });
    if (lacksRoute) return mismatch(`The gateway has no ${route}.`, skew);
    return new GatewayError({
      ...error,
      message: `${error.message} It may be too old for this. ${skew.versions} ${skew.fix}`,
    });
  }

  /** A reply that is not understood is not acted on. */
  static async unreadable(
    url: string,
    route: string,
    { issues: [issue] }: z.ZodError,
  ): Promise<GatewayError> {
    const skew = await findSkew(url);
    const fault = `${issue?.path.join(".") || "the body"} is not understood`;
    return skew ? mismatch(`In the reply to ${route}, ${fault}.`, skew) : notAGateway(url, route, fault);
  }
}

/** It already says what to do. */
export class EmbeddedGatewayError extends GatewayError {}

export function overseen<Result>({ oversee }: Credential, exchange: () => Promise<Result>): Promise<Result> {
  return oversee ? oversee(exchange) : exchange();
}

/** The gateway's HTTP API, as one token. Each answer is checked against the schema given. */
export class Api {
  readonly credential: Credential;

  constructor(credential: Credential) {
    this.credential = credential;
  }

  send<Answer>(
    route: `${"GET" | "POST" | "PATCH" | "DELETE"} /${string}`,
    schema: z.ZodType<Answer>,
    options: RequestOptions = {},
  ): Promise<Answer> {
    return overseen(this.credential, async () => {
      const answer = await this.#exchange(route, options);
      const { url } = this.credential;
      if (answer.status >= 300 || answer.body === undefined)
        throw await GatewayError.refusal(url, route, answer);
      const checked = readReply(schema, answer.body);
      if (checked.success) return checked.data;
      throw await GatewayError.unreadable(url, route, checked.error);
    });
  }

  /** An answer of any length, as it comes. */
  async *download(path: `/${string}`, query: RequestOptions["query"]): AsyncGenerator<Uint8Array> {
    try {
      const response = await overseen(this.credential, () => this.#request(`GET ${path}`, { query }));
      if (response.statusCode === 200) return yield* response;
      throw await GatewayError.refusal(this.credential.url, `GET ${path}`, await readAnswer(response));
    } catch (error) {
      throw error instanceof GatewayError ? error : GatewayError.unreachable(this.credential.url, error);
    }
  }

  /** Every item of a list, across its pages. */
  async list<Item>(
    path: `/${string}`,
    item: z.ZodType<Item>,
    query: RequestOptions["query"] = {},
  ): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.send(`GET ${path}`, pageOf(item), {
        query: { ...query, limit: MAX_PAGE_SIZE, cursor },
      });
      items.push(...page.data);
      cursor = page.next_cursor ?? undefined;
    } while (cursor !== undefined);
    return items;
  }

  async #exchange(
    route: string,
    { signal, timeoutMs = TIMEOUT_MS, ...options }: RequestOptions,
  ): Promise<RawAnswer> {
    const clock = new AbortController();
    const timer = setTimeout(() => clock.abort(new Error("it did not answer in time")), timeoutMs);
    try {
      const response = await this.#request(route, {
        ...options,
        signal: signal ? AbortSignal.any([signal, clock.signal]) : clock.signal,
      });
      return await readAnswer(response);
    } catch (error) {
      signal?.throwIfAborted();
      throw GatewayError.unreachable(this.credential.url, error);
    } finally {
      clearTimeout(timer);
    }
  }

  #request(route: string, { query = {}, body, signal }: RequestOptions): Promise<IncomingMessage> {
    const [method, path] = route.split(" ");
    const url = new URL(this.credential.url + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    return request(url, {
      method,
      headers: { authorization: `Bearer ${this.credential.token}`, "content-type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal,
    });
  }
}

function mismatch(what: string, { versions, fix }: Skew): GatewayError {
  return new GatewayError({ code: "version_mismatch", message: `${what} ${versions} ${fix}` });
}

function notAGateway(url: string, route: string, why: string): GatewayError {
  const message = `${url} did not answer ${route} as a Gatehouse gateway does (${why}).`;
  return new GatewayError({ code: "not_a_gateway", message });
}
