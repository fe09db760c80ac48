import type { Context } from "hono";
import { tooNewIn } from "../../shared/newer-format.ts";
import {
  ApiError,
  ERROR_CODES,
  errorBody,
  noSuchRoute,
  type Problem,
  UNFORESEEN,
} from "../../shared/wire/errors.ts";

export function handleError(error: Error): Response {
  return problemResponse(toProblem(error));
}

export function handleUnknownRoute(c: Context): Response {
  return problemResponse({
    code: "not_found",
    message: `${noSuchRoute(`${c.req.method} ${c.req.path.slice(0, 200)}`)} Of OpenAI's API, Gatehouse serves POST /v1/chat/completions and GET /v1/models.`,
  });
}

/** Anything unforeseen goes to the log, and the client learns only that it happened. */
export function toProblem(error: unknown): Problem {
  if (error instanceof ApiError) return error.problem;
  const tooNew = error instanceof Error && tooNewIn(error.message);
  if (tooNew) return { code: "not_configured", message: tooNew };
  console.error(error);
  return { code: "internal_error", message: UNFORESEEN };
}

export function problemResponse(problem: Problem, headers = new Headers()): Response {
  if (problem.retryAfterS !== undefined) headers.set("retry-after", String(Math.ceil(problem.retryAfterS)));
  // The gateway has already retried the provider; OpenAI's SDKs would multiply that by three.
  if (problem.code.startsWith("provider_")) headers.set("x-should-retry", "false");
  if (problem.code === "invalid_token") headers.set("www-authenticate", "Bearer");
  return Response.json(errorBody(problem), { status: ERROR_CODES[problem.code].status, headers });
}

/** Nobody will read this one. It ends the work, and names the cause in the ledger. */
export function clientLeft(): ApiError {
  return new ApiError({ code: "client_closed", message: "The client closed the connection." });
}
